# Any batch system. Each of the three scripts has one line to adapt; as they stand, they speak PBS and Torque.
executor: cluster-generic
cluster-generic-submit-cmd: profiles/generic/submit.sh {threads} {resources.mem_mb} {resources.runtime}
cluster-generic-status-cmd: profiles/generic/status.sh
cluster-generic-cancel-cmd: profiles/generic/cancel.sh
max-status-checks-per-second: 1

# The rest comes from profiles/cluster.yaml.
__use_yte__: true
__definitions__: [import pathlib, import yaml]
?for key, value in yaml.safe_load(pathlib.Path("profiles/cluster.yaml").read_text()).items():
  ?key: ?value
