import os
from dataclasses import asdict, replace

import pandas as pd
from cli_helpers import make_project, snakemake
from saved_results import AWKWARD_NAME, make_fake_posterior, save_method_directory

from dayside.tables import write_rows

FIGURES = [f"figure{number:02d}" for number in (1, 4, 5, 6, 7, 10, 11)]
TABLES = [f"table{number}" for number in range(1, 6)]


def test_the_figures_and_tables_are_rebuilt_from_saved_results_alone(planets, tmp_path):
    kepler, tess = planets["kepler-7b"], replace(planets["wasp-18b"], pl_name=AWKWARD_NAME)
    project = make_project(tmp_path, demo=True, results="out", planets=[kepler.pl_name, tess.slug])
    write_rows(map(asdict, [*planets.values(), tess]), project / "config" / "planets.csv", digits=15)
    for method in ("published", "revised"):
        directory = project / "out" / "planets" / kepler.slug / method
        save_method_directory(make_fake_posterior(kepler, method=method), directory)
        (directory / "free-omega-0").mkdir()
        make_fake_posterior(kepler, method=method, omega_0=(0.2, 0.02)).save(
            directory / "free-omega-0" / "posterior.nc"
        )
    save_method_directory(
        make_fake_posterior(tess, "homogeneous-cs"), project / "out/planets" / tess.slug / "revised", ()
    )
    (project / "blocked").mkdir()
    for module in ("jax", "celerite2"):
        (project / "blocked" / f"{module}.py").write_text("raise ImportError('too slow for a figure or a table')")

    search_path = os.pathsep.join([str(project / "blocked"), os.environ.get("PYTHONPATH", "")])
    rules = ["morris", *(f"morris_{name}" for name in FIGURES + TABLES)]
    snakemake(project, "morris", "--allowed-rules", *rules, PYTHONPATH=search_path)

    output_directory = project / "out" / "morris2024"
    for name in FIGURES:
        assert (output_directory / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert (output_directory / f"{name}.png").stat().st_size > 10_000
    marked = [name for name in TABLES if "SIMULATED" in (output_directory / f"{name}.tex").read_text(encoding="utf-8")]
    assert marked == ["table2", "table3", "table5"]
    fitted = (
        pd.read_csv(output_directory / "table2.csv").groupby("pl_name", sort=False).method.unique().map(list).to_dict()
    )
    assert fitted == {"Kepler-7 b": ["published", "revised"], f"'{AWKWARD_NAME}": ["revised"]}
    assert pd.read_csv(output_directory / "table3.csv").verdict.iloc[-1] == "too few years"
