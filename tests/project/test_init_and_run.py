"""`dayside init` and `dayside run`."""

import os
import tomllib

import pytest
from cli_helpers import run

from dayside.cli.main import main
from dayside.project import TEMPLATE_DIRECTORY, WORKFLOW_PARTS


@pytest.fixture
def project(tmp_path):
    assert main(["init", str(tmp_path / "my project")]) == 0
    return tmp_path / "my project"


def test_wheel_includes_what_init_copies():
    build = tomllib.loads((TEMPLATE_DIRECTORY / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
    included = build["targets"]["wheel"]["force-include"]
    assert included == {part: f"dayside/project/{part}" for part in WORKFLOW_PARTS}


def test_init_copies_the_workflow_and_nothing_else(project):
    assert {path.name for path in project.iterdir()} == set(WORKFLOW_PARTS)
    assert (project / "config/planets.csv").read_bytes() == (TEMPLATE_DIRECTORY / "config/planets.csv").read_bytes()
    assert os.access(project / "profiles/generic/submit.sh", os.X_OK)
    assert not list(project.rglob("*.pyc"))


def test_init_never_overwrites(project, tmp_path, capsys):
    (project / "config/planets.csv").write_text("mine")
    (project / "Snakefile").unlink()
    (project / "config/demo.yaml").unlink()
    (project / "config/demo.yaml").symlink_to(tmp_path / "elsewhere.yaml")
    capsys.readouterr()
    assert main(["init", str(project)]) == 0
    assert (project / "config/planets.csv").read_text() == "mine"
    assert (project / "Snakefile").is_file() and not (tmp_path / "elsewhere.yaml").exists()
    message = capsys.readouterr().out
    assert "Wrote 1 file" in message and "planets.csv" in message and "config.yaml" not in message


def test_init_on_a_file_names_it(tmp_path, capsys):
    (tmp_path / "notes").write_text("mine")
    assert main(["init", str(tmp_path / "notes")]) == 1
    assert "notes" in capsys.readouterr().err and (tmp_path / "notes").read_text() == "mine"


def test_run_outside_a_project_says_what_to_do(tmp_path):
    completed = run("dayside", "run", "-n", cwd=tmp_path, check=False)
    assert completed.returncode == 1 and "dayside init" in completed.stderr and not list(tmp_path.iterdir())


def test_run_in_project_of_earlier_release_gives_upgrade_steps(project):
    (project / "workflow/rules/products.smk").unlink()
    completed = run("dayside", "run", "-n", cwd=project, check=False)
    assert completed.returncode == 1 and "dayside init ." in completed.stderr and "Traceback" not in completed.stderr


def test_run_builds_a_target_without_an_activated_environment(project):
    target = "results/demo/teff/catalogue.csv"
    run("dayside", "run", "--configfile", "config/demo.yaml", "--", target, cwd=project, PATH=os.defpath)
    assert "WASP-18 b" in (project / target).read_text()


def test_run_gives_snakemakes_exit_status(project):
    completed = run("dayside", "run", "-n", "no-such-planet", cwd=project, check=False)
    assert completed.returncode == 1 and "no-such-planet" in completed.stdout + completed.stderr


@pytest.mark.parametrize(
    ("arguments", "added"),
    [(["teff"], ["--cores=all"]), (["--config", "seed=1"], ["--cores=all"]), (["-j2"], []), (["--profile", "x"], [])],
)
def test_run_chooses_the_cores_only_if_the_user_has_not(project, monkeypatch, arguments, added):
    commands = []
    monkeypatch.chdir(project)
    monkeypatch.delenv("SNAKEMAKE_PROFILE", raising=False)
    monkeypatch.setattr(os, "execv", lambda _, command: commands.append(command[3:]))
    main(["run", *arguments])
    assert commands == [added + arguments]
