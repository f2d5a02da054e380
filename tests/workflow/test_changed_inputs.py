"""A file that is replaced by one with an older modification time, as `cp -p`, `mv` and `unzip` leave it."""

import os

from cli_helpers import make_project, snakemake
from workflow_dag import plan_jobs

from dayside.photometry.simulate import write_light_curves


def replace_keeping_old_time(path, content):
    assert content != path.read_bytes()
    path.write_bytes(content)
    os.utime(path, (1e9, 1e9))


def test_replaced_light_curve_or_planet_row_is_prepared_again(tmp_path, planets):
    first, second = (
        write_light_curves(tmp_path / name, planets["kepler-7b"], None, "homogeneous-iso", [3], seed)[3]
        for seed, name in enumerate(["first", "second"])
    )
    system = {"photometry": "first/*.fits", "pl_ratror": 0.01}
    project = make_project(tmp_path, per_planet={"Kepler-7 b": {"system": system}})
    target = "results/planets/kepler-7b/published/light_curve.npz"
    snakemake(project, target)
    original = first.read_bytes()
    assert plan_jobs(project, target) == []

    replace_keeping_old_time(first, second.read_bytes())
    assert [job.rule for job in plan_jobs(project, target)] == ["prepare_photometry"]
    replace_keeping_old_time(first, original)
    assert plan_jobs(project, target) == []

    table = project / "config/planets.csv"
    replace_keeping_old_time(table, table.read_bytes().replace(b",4.885", b",4.886"))
    assert [job.rule for job in plan_jobs(project, target)] == ["prepare_photometry"]


def test_replaced_depths_table_is_read_again(tmp_path):
    project, target = make_project(tmp_path, demo=True), "results/teff/catalogue.csv"
    snakemake(project, target)
    assert plan_jobs(project, target) == []
    depths = project / "config/eclipse_depths.csv"
    replace_keeping_old_time(depths, b"".join(depths.read_bytes().splitlines(keepends=True)[:-1]))
    assert [job.rule for job in plan_jobs(project, target)] == ["teff_catalogue"]
