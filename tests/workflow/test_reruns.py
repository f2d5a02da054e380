"""One planet's target on a simulated quarter, served from a loopback MAST."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
import yaml
from cli_helpers import make_project, snakemake
from loopback import Loopback, simulate_archive
from workflow_dag import plan_jobs

import dayside

TARGETS = ("kepler-7b", "results/morris2024/table2.csv")
FIT_RULES = {"fit_models", "fit_years"}


@pytest.fixture(scope="module")
def create_project(tmp_path_factory):
    archive_directory = tmp_path_factory.mktemp("mast")
    simulate_archive(archive_directory, quarters=[3])
    with Loopback(archive_directory) as server:

        def create():
            project = make_project(
                tmp_path_factory.mktemp("project"),
                planets=["Kepler-7 b"],
                servers={"kepler": server.kepler},
                methods={"published": {"only_for": []}},
                all_planets={
                    "priors": {"omega": {"upper": 0.9}},
                    "sampler": {"warmup": 200, "draws": 300, "smallest_ess": 100, "largest_r_hat": 1.05},
                },
            )
            shutil.copytree(Path(dayside.__file__).parent, project / "src" / "dayside")
            return project

        yield create


def get_environment(project):
    return {"PYTHONPATH": str(project / "src"), "DAYSIDE_MIRROR": ""}


@pytest.fixture(scope="module")
def finished_project(create_project):
    project = create_project()
    snakemake(project, *TARGETS, **get_environment(project))
    return project


def plan_rules(project, targets=TARGETS):
    """The rules that would run, each with the planets that it would run for."""
    slugs_by_rule = {}
    for job in plan_jobs(project, *targets, **get_environment(project)):
        slugs_by_rule.setdefault(job.rule, set()).update(filter(None, [job.wildcards.get("slug")]))
    return slugs_by_rule


@contextmanager
def edit_file(path, old, new):
    """Edit a file for the duration of the block. It keeps its modification time, so only its content can tell."""
    text, status = path.read_text(), path.stat()
    assert old in text

    def write_text(content):
        path.write_text(content)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    try:
        write_text(text.replace(old, new))
        yield
    finally:
        write_text(text)


def test_second_run_does_nothing(finished_project):
    assert (finished_project / "results/planets/kepler-7b/report.pdf").exists()
    assert plan_rules(finished_project) == {}


def test_adding_a_planet_reruns_that_planet_and_the_summaries(finished_project):
    row = next(
        line for line in (finished_project / "config/planets.csv").read_text().splitlines() if "Kepler-41 b" in line
    )
    with (
        edit_file(finished_project / "config/planets.csv", row, f"{row}\n{row.replace('Kepler-41 b', 'New b')}"),
        edit_file(finished_project / "changes.yaml", "- Kepler-7 b", "- Kepler-7 b\n- New b"),
    ):
        assert yaml.safe_load((finished_project / "changes.yaml").read_text())["planets"] == ["Kepler-7 b", "New b"]
        jobs = plan_rules(finished_project)
    assert set().union(*jobs.values()) == jobs["fit_models"] == {"newb"}
    assert any("table" in rule for rule in jobs)


def test_changing_a_colour_only_redraws(finished_project):
    with edit_file(finished_project / "src/dayside/plotting/dayside.mplstyle", "\n", "\naxes.edgecolor: navy\n"):
        assert plan_rules(finished_project).keys() == {
            "draw_fits",
            "draw_photometry",
            "draw_transit",
            "planet_report",
            "kepler-7b",
        }


def test_editing_the_reflection_code_refits_but_downloads_nothing(finished_project):
    with edit_file(finished_project / "src/dayside/physics/reflection.py", "1e-30", "1e-31"):
        jobs = plan_rules(finished_project)
    assert jobs.keys() >= FIT_RULES
    assert not any(rule.startswith("download") for rule in jobs)


@pytest.mark.parametrize(
    ("old", "new", "is_refitted"), [('restval=""', 'restval="?"', False), ("lineterminator=", "escapechar=", True)]
)
def test_editing_table_module_refits_only_for_writer(finished_project, old, new, is_refitted):
    with edit_file(finished_project / "src/dayside/tables.py", old, new):
        jobs = plan_rules(finished_project)
    assert "planet_report" in jobs
    assert jobs.keys() & FIT_RULES == (FIT_RULES if is_refitted else set())


def test_editing_planet_table_reader_refits_nothing(finished_project):
    with edit_file(finished_project / "src/dayside/catalog/user_tables.py", "\n\n", "\n\n\n"):
        assert plan_rules(finished_project).keys().isdisjoint(FIT_RULES)


def test_fit_with_free_omega_0_follows_narrowed_omega_prior(finished_project):
    target = "results/planets/kepler-7b/revised/free-omega-0/summary.csv"
    snakemake(finished_project, target, **get_environment(finished_project))
    draws = dayside.read_posterior(finished_project / Path(target).with_name("posterior.nc")).draws
    assert (
        np.ptp(draws["omega_0"]) > 0.05 and np.all(draws["omega_0"] <= draws["omega"]) and draws["omega"].max() <= 0.9
    )
    shutil.rmtree((finished_project / target).parent)


def test_killed_run_on_eight_cores_resumes_to_the_same_tables(finished_project, create_project):
    project = create_project()
    command = [sys.executable, "-m", "snakemake", *TARGETS, "--cores", "8", "--configfile", "changes.yaml"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    first_fit = project / "results/planets/kepler-7b/revised/homogeneous-iso/posterior.nc"
    with subprocess.Popen(
        command, cwd=project, env=os.environ | get_environment(project), process_group=0, **quiet
    ) as run:
        while not first_fit.exists() and run.poll() is None:
            time.sleep(0.05)
        os.killpg(run.pid, signal.SIGKILL)
    assert first_fit.exists() and not (project / TARGETS[1]).exists()

    snakemake(project, "--unlock", **get_environment(project))
    snakemake(project, *TARGETS, cores=8, **get_environment(project))
    tables = [path.relative_to(finished_project) for path in (finished_project / "results").rglob("*.csv")]
    assert len(tables) > 8
    assert [
        table for table in tables if (project / table).read_bytes() != (finished_project / table).read_bytes()
    ] == []
