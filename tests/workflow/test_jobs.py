"""The parts of a job, without Snakemake: its call, its checksums and its code dependencies."""

import os
import time
from modulefinder import ModuleFinder
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from cli_helpers import run

import dayside
from dayside.jobs import checksums
from dayside.jobs.call import Call
from dayside.jobs.figure_writer import is_simulated
from dayside.jobs.products import InputRows, OutputPath, OutputTable, Product
from dayside.source_files import Dependency, compute_code_checksum, find_dependencies

SOURCE_ROOT = Path(dayside.__file__).parents[1]


def scale_rows(rows, factor, note):
    note.write_text(f"{len(rows)} rows")
    return {"scaled": [{"x": factor * float(row["x"])} for row in rows], "count": [{"count": len(rows)}]}


def test_call_loads_inputs_and_writes_each_output(tmp_path):
    (tmp_path / "a.csv").write_text("x\n1\n2\n")
    product = Product(
        "scale",
        f"{__name__}:scale_rows",
        arguments=lambda name: {"rows": InputRows(tmp_path / f"{name}.csv"), "factor": 1 / 3},
        outputs={
            "scaled": OutputTable(f"{tmp_path}/{{name}}.scaled", digits=2),
            "count": OutputTable(f"{tmp_path}/{{name}}.count"),
            "note": OutputPath(f"{tmp_path}/{{name}}.txt"),
        },
    )
    Call.from_product(product, {"name": "a"}).run()
    assert [(tmp_path / name).read_text() for name in ("a.scaled.csv", "a.count.csv", "a.txt")] == [
        "x\n0.33\n0.67\n",
        "count\n2\n",
        "2 rows",
    ]


def test_call_description_is_independent_of_hash_seed():
    program = "from dayside.jobs.call import Call; print(Call('f', {'a': [set('uvwxyz')]}, {}, False).describe())"
    assert len({run("python", "-c", program, PYTHONHASHSEED=seed).stdout for seed in (1, 2)}) == 1


@pytest.mark.parametrize(
    "wrap", [lambda data: SimpleNamespace(simulated=data == "simulated"), lambda data: [{"data": data}],
             lambda data: pd.DataFrame({"data": ["real", data]})],
)  # fmt: skip
def test_figure_is_simulated_if_any_input_is(wrap):
    assert is_simulated([Path(), wrap("real"), wrap("simulated")])
    assert not is_simulated([Path(), wrap("real"), None])


def test_large_file_is_hashed_again_only_after_change(tmp_path, monkeypatch):
    path, hashed_paths, hash_content = tmp_path / "curve.fits", [], checksums._hash_content
    monkeypatch.setattr(checksums, "_hash_content", lambda path: hashed_paths.append(path) or hash_content(path))
    monkeypatch.setattr(checksums, "_TIMESTAMP_RESOLUTION_S", 0)
    path.write_bytes(b"a" * 100_000)
    status = path.stat()
    first, second = (checksums.compute_file_checksum(path, tmp_path / "cache") for _ in range(2))
    assert first == second and len(hashed_paths) == 1

    time.sleep(0.02)  # the file system's clock must tick
    path.write_bytes(b"b" * 100_000)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    changed = checksums.compute_file_checksum(path, tmp_path / "cache")
    assert changed != first

    next((tmp_path / "cache").iterdir()).write_bytes(b"\xff")
    assert checksums.compute_file_checksum(path, tmp_path / "cache") == changed


@pytest.mark.parametrize("module", ["dayside.jobs.steps.fitting", "dayside.report.planet_report"])
def test_dependencies_cover_loaded_modules_and_no_unimported_one(module):
    listed = {dependency.path for dependency in find_dependencies([f"{module}:function"])}
    program = f"""
import sys, {module}
for name, module in sys.modules.items():
    if name.startswith("dayside."):
        print(module.__file__)
"""
    loaded = {Path(line) for line in run("python", "-c", program).stdout.splitlines()}
    finder = ModuleFinder(path=[str(SOURCE_ROOT)])
    finder.run_script(str(SOURCE_ROOT / f"{module.replace('.', '/')}.py"))
    importable = {Path(found.__file__) for found in finder.modules.values() if found.__file__}
    # catalog.planets loads the planet table's readers, but is tracked by definition, and these jobs call none.
    unlisted = {path for path in loaded - listed if path.name != "__init__.py"}
    assert {path.parent.name for path in unlisted} <= {"catalog"}
    assert SOURCE_ROOT / "dayside/catalog/system.py" in listed
    assert {path for path in listed if path.suffix == ".py"} <= importable


@pytest.mark.parametrize(
    ("old", "new", "is_changed"),
    [("DIGITS = 7", "DIGITS = 6", True), ("math", "cmath", True), ("return 1", "return 2", False)],
)
def test_checksum_of_definition_follows_only_names_it_uses(tmp_path, old, new, is_changed):
    source = "import math as m\nDIGITS = 7\ndef fmt(): return m.pi, DIGITS\ndef write(): fmt()\ndef read(): return 1\n"
    (tmp_path / "before.py").write_text(source)
    (tmp_path / "after.py").write_text(source.replace(old, new))
    before, after = (compute_code_checksum(Dependency(tmp_path / name, "write")) for name in ("before.py", "after.py"))
    assert (before != after) == is_changed
