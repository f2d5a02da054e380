"""`dayside run`: Snakemake on the project in the working directory, with the Python that dayside is installed in."""

import argparse
import os
import sys
from pathlib import Path

from dayside.errors import DaysideError
from dayside.project import find_project_config

_CORE_COUNT_OPTIONS = ("-c", "--cores", "-j", "--jobs", "--profile", "--workflow-profile", "-e", "--executor")
_HELP_OPTIONS = {"-h", "--help", "-v", "--version"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.prefix_chars = "\0"  # every option is Snakemake's
    parser.add_argument("snakemake_arguments", nargs=argparse.REMAINDER)


def run(arguments: argparse.Namespace) -> None:
    options = arguments.snakemake_arguments
    if not find_project_config() and _HELP_OPTIONS.isdisjoint(options):
        raise DaysideError(
            "This directory is not a dayside project. Create one with `dayside init DIR`, and run in DIR."
        )
    if find_project_config() and not Path("workflow/rules/products.smk").is_file():
        raise DaysideError(
            "This project's workflow is from an earlier release. Move Snakefile, workflow/ and manuscript/ away, "
            "and run `dayside init .`. Keep config/ and profiles/."
        )
    if not any(option.startswith(_CORE_COUNT_OPTIONS) for option in options) and not os.environ.get(
        "SNAKEMAKE_PROFILE"
    ):
        options = ["--cores=all", *options]
    # Snakemake takes over this process, so that it gets the signals and gives the exit status.
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *options])
