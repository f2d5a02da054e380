"""`dayside init`: a project directory with the workflow and its configuration."""

import argparse
import shlex
from pathlib import Path

from dayside.project import copy_workflow


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR", help="new or existing; no file in it is replaced")


def run(arguments: argparse.Namespace) -> None:
    directory = arguments.directory.expanduser()
    written_paths, differing_paths = copy_workflow(directory)
    print(f"Wrote {len(written_paths)} files to {directory}.")
    if differing_paths:
        print("These were kept, and differ from dayside's own. To replace one, move it away and repeat this command.")
        print(*(f"  {path}" for path in differing_paths), sep="\n")
    print("To try it on simulated data:")
    print(f"  cd {shlex.quote(str(directory))}\n  dayside run --configfile config/demo.yaml")
