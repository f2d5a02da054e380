"""The cluster profiles, without a cluster. `make check-slurm` runs them on a real one."""

import os
import shutil
import subprocess
import sys
import time

import pytest
import yaml
from cli_helpers import make_project, run, snakemake
from workflow_dag import parse_jobs

from dayside.project import TEMPLATE_DIRECTORY

CURRENT = TEMPLATE_DIRECTORY / "profiles/cluster.yaml"
RELEASED = TEMPLATE_DIRECTORY / "tests/released/0.1.0/profiles/cluster.yaml"


def test_profiles_name_only_existing_rules(tmp_path):
    rule_names = set(snakemake(make_project(tmp_path), "--list-rules").stdout.split())
    for path in (CURRENT, RELEASED):
        profile = yaml.safe_load(path.read_text())
        assert {*profile["groups"], *profile["set-threads"]} <= rule_names


def test_only_downloads_write_files_on_submit_host(tmp_path):
    with (make_project(tmp_path) / "Snakefile").open("a") as file:
        file.write('print("local:", *(name for name in workflow._localrules if workflow.get_rule(name).output))\n')
    local_line, *rule_names = snakemake(tmp_path, "--list-rules").stdout.splitlines()
    downloads = {name.strip() for name in rule_names if name.startswith("download")}
    assert downloads and set(local_line.split()[1:]) == downloads


@pytest.mark.parametrize("shared_profile", [CURRENT, RELEASED], ids=["current", "0.1.0"])
@pytest.mark.parametrize(("profile", "config"), [("slurm", []), ("generic", ["--configfile=config/demo.yaml"])])
def test_default_target_plans_under_profile(tmp_path, shared_profile, profile, config):
    """Snakemake refuses a group that depends on itself, so this also checks the groups against the rules."""
    shutil.copyfile(shared_profile, make_project(tmp_path) / "profiles/cluster.yaml")
    completed = run("dayside", "run", "--dry-run", f"--profile=profiles/{profile}", *config, cwd=tmp_path)
    jobs = parse_jobs(completed.stdout + completed.stderr)
    assert {job.rule for job in jobs if job.threads == 4} >= {"fit_models", "fit_free_omega_0"}
    assert all(job.resources.keys() >= {"mem_mb", "runtime"} for job in jobs)
    assert "Group job" in completed.stdout + completed.stderr


@pytest.fixture
def batch_system(tmp_path):
    """Runs the generic profile's scripts against a qsub and a qstat that are stubs."""
    project = make_project(tmp_path / "it's mine")
    for name, body in {"qsub": 'echo "$@" > qsub_arguments; echo 17.server', "qstat": 'cat "state.$2"'}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.defpath}"

    def run_script(script, *arguments):
        command = [f"profiles/generic/{script}.sh", *arguments]
        return subprocess.check_output(command, cwd=project, env={"PATH": path}, text=True).strip()

    return project, run_script


@pytest.mark.parametrize(("exit_status", "outcome"), [(0, "success"), (3, "failed")])
def test_generic_job_reports_its_outcome(batch_system, exit_status, outcome):
    project, run_script = batch_system
    (project / "step.sh").write_text(f"exit {exit_status}")
    job = run_script("submit", "4", "2000", "90", "step.sh")
    assert "ppn=4,mem=2000mb,walltime=1:30:00" in (project / "qsub_arguments").read_text()
    assert run_script("status", job) == "running"
    subprocess.run(["sh", project / job / "job.sh"], cwd=project.parent)
    assert run_script("status", job) == outcome


def test_killed_generic_job_fails_after_grace_period(batch_system):
    project, run_script = batch_system
    (project / "step.sh").touch()
    job = run_script("submit", "1", "1000", "10", "step.sh")
    for state, minutes_absent, outcome in (("Q", 5, "running"), ("C", 0, "running"), ("C", 5, "failed")):
        (project / "state.17.server").write_text(f"    job_state = {state}\n")
        os.utime(project / job / "id", (time.time() - 60 * minutes_absent,) * 2)
        assert run_script("status", job) == outcome


def test_fit_selects_the_cpu_whatever_the_environment_asks():
    program = "import jax, dayside.inference.nuts as nuts; nuts.configure_jax(); print(jax.default_backend())"
    assert run("python", "-c", program, JAX_PLATFORMS="cuda").stdout.strip() == "cpu"


@pytest.mark.skipif(sys.platform != "linux", reason="reads thread names from /proc")
def test_job_sizes_jaxs_thread_pool_to_its_allocation(tmp_path):
    program = """
import pathlib
from dayside.jobs.call import Call
from dayside.jobs.process import run_job
run_job(Call("jax.numpy:ones", {"shape": 1}, {}, is_multithreaded=False), "log", 5)
print(sum("Eigen" in name.read_text() for name in pathlib.Path("/proc/self/task").glob("*/comm")))
"""
    completed = run("python", "-c", program, cwd=tmp_path)
    assert completed.stdout.strip() == "5"
