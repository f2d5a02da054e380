"""The rules, as Snakemake plans them. Nothing here runs a job."""

import inspect
import pickle
import shutil
from annotationlib import Format
from pkgutil import resolve_name

import pytest
from cli_helpers import make_project, run, snakemake
from workflow_dag import plan_jobs

from dayside.jobs.products import OutputPath
from dayside.project import TEMPLATE_DIRECTORY

UNREACHABLE_SERVERS = {"kepler": "http://127.0.0.1:9", "tess": "http://127.0.0.1:9"}
SAMPLING_RULES = {"fit_models", "fit_free_omega_0", "fit_years", "calibrate_star", "inject_independent_planets"}
RECORD_CALLS = """
import pickle
from dayside.jobs.call import Call

def record_call(call, describe=Call.describe):
    with open("calls.pickle", "ab") as file:
        pickle.dump(call, file)
    return describe(call)

Call.describe = record_call
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("project"), servers=UNREACHABLE_SERVERS)


@pytest.fixture(scope="module")
def jobs(project):
    return plan_jobs(project, "all", "calibration", DAYSIDE_MIRROR=None)


def select_rules_using(jobs, source_file):
    return {job.rule for job in jobs if any(path.endswith(f"/dayside/{source_file}") for path in job.inputs)}


def test_default_target_plans_every_figure_and_table_offline(project, jobs):
    expected = {f"morris2024/figure{number:02d}.pdf" for number in range(1, 16)}
    expected |= {f"morris2024/table{number}.tex" for number in range(1, 6)}
    expected |= {f"pass2019/figure{number:02d}.pdf" for number in range(1, 7)}
    expected |= {"pass2019/table1.tex", "scorecard.csv", "manuscript.pdf"}
    assert expected <= {path.removeprefix("results/") for job in jobs for path in job.outputs}
    assert not (project / "downloads").exists()


def test_workflow_passes_lint(project):
    assert "good condition" in snakemake(project, "--lint").stderr


def test_downloads_depend_on_no_source_file(jobs):
    download_inputs = [path for job in jobs if job.rule.startswith("download") for path in job.inputs]
    assert download_inputs and all(path.startswith("downloads/") for path in download_inputs)


def test_only_sampling_rules_depend_on_sampler(jobs):
    assert select_rules_using(jobs, "inference/nuts.py") == SAMPLING_RULES


def test_no_rule_before_a_fit_depends_on_plotting(jobs):
    producers = {path: job for job in jobs for path in job.outputs}
    upstream_jobs = [job for job in jobs if job.rule in SAMPLING_RULES]
    for job in upstream_jobs:  # grows as it is read
        upstream_jobs += [producers.pop(path) for path in job.inputs if path in producers]
    assert "prepare_photometry" in {job.rule for job in upstream_jobs}
    assert "draw_fits" in select_rules_using(jobs, "plotting/dayside.mplstyle")
    assert select_rules_using(upstream_jobs, "plotting/style.py") == set()


@pytest.mark.parametrize("demo", [False, True])
def test_every_entry_matches_signature_of_its_function(tmp_path, demo):
    project = make_project(tmp_path, demo=demo, servers=UNREACHABLE_SERVERS)
    (project / "Snakefile").write_text(RECORD_CALLS + (project / "Snakefile").read_text())
    jobs = plan_jobs(project, "all", "calibration")
    calls = []
    with (project / "calls.pickle").open("rb") as file:
        while file.peek():
            calls.append(pickle.load(file))
    recorded_paths = {path for call in calls for output in call.outputs.values() for path in output.list_paths()}
    assert recorded_paths >= {path for job in jobs if not job.rule.startswith("download") for path in job.outputs}
    for call in calls:
        function, *_ = map(resolve_name, call.list_functions())
        names = [*call.arguments, *(name for name, output in call.outputs.items() if isinstance(output, OutputPath))]
        inspect.signature(function, annotation_format=Format.STRING).bind(
            **dict.fromkeys(names + ["thread_count"] * call.is_multithreaded)
        )
        captions = [output.report.caption for output in call.outputs.values() if output.report]
        assert all((project / f"workflow/report/{caption}.rst").is_file() for caption in captions), captions


@pytest.mark.parametrize(("target", "thread_count"), [("wasp-18b", 4), ("kepler-7b", 2), ("all", 1)])
def test_fits_of_single_planet_use_idle_cores(project, target, thread_count):
    assert {job.threads for job in plan_jobs(project, target, cores=4) if job.rule == "fit_models"} == {thread_count}


@pytest.mark.parametrize(
    "block", [{"only_for": ["Keplr-7 b"]}, {"per_planet": {"Keplr-7 b": {"flat_in_albedo": True}}}]
)
def test_misspelt_planet_in_method_is_refused(tmp_path, block):
    completed = snakemake(make_project(tmp_path, methods={"published": block}), "--dry-run", check=False)
    assert completed.returncode == 1
    assert "no row for 'Keplr-7 b'" in completed.stderr and "Traceback" not in completed.stderr


def test_large_table_with_unusable_row_serves_as_planet_table(tmp_path):
    project = make_project(tmp_path)
    table = project / "config/planets.csv"
    row = next(line for line in table.read_text().splitlines() if line.startswith("Kepler-41 b"))
    with table.open("a") as file:
        file.write("Empty b" + "," * row.count(",") + "\n")
        file.writelines(f"Planet {index} b" + "," * row.count(",") + "\n" for index in range(300))
        file.write(row.replace("Kepler-41 b", "Copy b") + "\n")
    assert {job.wildcards["slug"] for job in plan_jobs(project, "copyb") if job.rule == "fit_models"} == {"copyb"}
    completed = snakemake(project, "emptyb", "--dry-run", check=False)
    assert completed.returncode == 1 and "pl_orbper" in completed.stderr and "Traceback" not in completed.stderr


def test_project_plans_with_configuration_of_release_0_1_0(tmp_path):
    project = make_project(tmp_path, servers=UNREACHABLE_SERVERS)
    shutil.copytree(TEMPLATE_DIRECTORY / "tests/released/0.1.0/config", project / "config", dirs_exist_ok=True)
    assert {"fit_models", "manuscript"} <= {job.rule for job in plan_jobs(project)}


def test_importing_fitter_starts_no_jax_backend():
    program = """
import dayside.analysis.atmosphere.fitter, jax._src.xla_bridge as bridge
print(bridge.backends_are_initialized())
"""
    assert run("python", "-c", program).stdout.strip() == "False"
