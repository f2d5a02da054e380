"""The project template that ships with the package, and that `dayside init` copies."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
TEMPLATE_DIRECTORY = _PACKAGE / "project" if (_PACKAGE / "project").is_dir() else _PACKAGE.parents[1]
"""The directory that holds Snakefile, workflow/ and config/: inside a wheel, or the root of a checkout."""
WORKFLOW_PARTS = ("Snakefile", "environment.yml", "config", "manuscript", "profiles", "workflow")
"""The top-level entries of a project. pyproject.toml includes the same in the wheel."""


def copy_workflow(directory: Path) -> tuple[list[Path], list[Path]]:
    """Copy the files that `directory` lacks. Returns those, and the existing files that differ from the template."""
    written_paths, differing_paths = [], []
    template_paths = (
        path for part in WORKFLOW_PARTS for path in (TEMPLATE_DIRECTORY / part, *(TEMPLATE_DIRECTORY / part).rglob("*"))
    )
    for source in sorted(path for path in template_paths if path.is_file() and "__pycache__" not in path.parts):
        target, content = directory / source.relative_to(TEMPLATE_DIRECTORY), source.read_bytes()
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(content)
        except FileExistsError:
            if not target.is_file() or target.read_bytes() != content:
                differing_paths.append(target)
        else:
            target.chmod(target.stat().st_mode | source.stat().st_mode & 0o111)
            written_paths.append(target)
    return written_paths, differing_paths


def find_project_config() -> Path | None:
    """The configuration of the dayside project that is the working directory, if it is one."""
    is_project = Path("workflow/rules/common.smk").is_file() and Path("config/config.yaml").is_file()
    return Path("config/config.yaml") if is_project else None
