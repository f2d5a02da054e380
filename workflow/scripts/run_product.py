"""The script of every rule."""

from dayside.jobs.process import run_job

run_job(snakemake.params.call, snakemake.log[0], snakemake.threads)
