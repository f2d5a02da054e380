"""The jobs that Snakemake would run, read from a dry run."""

import re
from dataclasses import dataclass

from cli_helpers import snakemake


@dataclass(frozen=True)
class Job:
    rule: str
    wildcards: dict
    inputs: list
    outputs: list
    threads: int
    resources: dict
    benchmark: str | None


def parse_jobs(dry_run_output):
    def split_items(text):
        return text.split(", ") if text else []

    def split_pairs(text):
        return dict(item.split("=", 1) for item in split_items(text))

    jobs = []
    for rule, body in re.findall(r"rule ([\w-]+):\n((?: +\w+: .*\n)+)", dry_run_output):
        fields = dict(line.strip().split(": ", 1) for line in body.splitlines())
        jobs.append(
            Job(
                rule,
                wildcards=split_pairs(fields.get("wildcards")),
                inputs=split_items(fields.get("input")),
                outputs=split_items(fields.get("output")),
                threads=int(fields.get("threads", 1)),
                resources=split_pairs(fields.get("resources")),
                benchmark=fields.get("benchmark"),
            )
        )
    return jobs


def plan_jobs(project, *arguments, **options):
    """The jobs of a project from `make_project`. A job's inputs include the package's files that it depends on."""
    completed = snakemake(project, *arguments, "--dry-run", **options)
    return parse_jobs(completed.stdout + completed.stderr)
