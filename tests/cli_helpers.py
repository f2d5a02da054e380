"""Run the product as a user does: in a process of its own, in a project directory of its own."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

from dayside.project import copy_workflow


def make_project(directory, **config_changes):
    """A copy of the workflow in `directory`. The changes go to changes.yaml, which `snakemake` passes on."""
    copy_workflow(directory)
    (directory / "changes.yaml").write_text(yaml.safe_dump(config_changes))
    return directory


def run(program, *arguments, cwd=None, check=True, **environment):
    """`environment` changes variables; None removes one."""
    variables = {key: str(value) for key, value in (os.environ | environment).items() if value is not None}
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    completed = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert not check or completed.returncode == 0, completed.stdout + completed.stderr
    return completed


def snakemake(project, *arguments, cores=1, **options):
    return run("snakemake", *arguments, "--cores", cores, "--configfile", "changes.yaml", cwd=project, **options)
