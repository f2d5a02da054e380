executor: slurm
slurm-init-seconds-before-status-checks: 20
# Without an accounting database, add `slurm-status-command: squeue`.

# The rest comes from profiles/cluster.yaml.
__use_yte__: true
__definitions__: [import pathlib, import yaml]
?for key, value in yaml.safe_load(pathlib.Path("profiles/cluster.yaml").read_text()).items():
  ?key: ?value
