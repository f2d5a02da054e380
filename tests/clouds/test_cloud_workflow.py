import pandas as pd
import pytest
from cli_helpers import make_project, snakemake

from dayside.errors import DaysideError
from dayside.settings.config import complete_config


def test_the_products_that_need_no_fit_follow_the_configuration(tmp_path):
    settings = {
        "disort": {"omega": [1]},
        "figures": {"disort_omega": 0.9, "edge_species": ["perovskite"]},
        "condensation": {"species": ["Fe"], "pressure_bar": {"min": 0.1, "max": 10, "per_decade": 1}},
    }
    project = make_project(tmp_path, clouds=settings)
    snakemake(project, "disort", "results/morris2024/figure08.pdf", DAYSIDE_MIRROR=None)

    figures = sorted(path.name for path in (project / "results/morris2024").iterdir())
    assert figures == [f"figure{number:02}.{kind}" for number in (2, 8, 9, 14) for kind in ("pdf", "png")]
    errors = pd.read_csv(project / "results/disort/model_errors.csv").query("law == 'rayleigh'")
    assert dict(zip(errors.omega, errors.albedo_disort, strict=True)) == pytest.approx(
        {0.9: 0.365713, 1: 0.751755}, abs=1e-5
    )
    curves = pd.read_csv(project / "results/clouds/stability_curves.csv").set_index(["species", "pressure_bar"])
    assert len(curves) == 6
    assert curves.temperature_k["iron", 1] == pytest.approx(1910.3, abs=0.5)


def test_an_unknown_species_stops_the_run_before_any_job(tmp_path):
    project = make_project(tmp_path, clouds={"mie": {"species": ["graphite"]}})
    completed = snakemake(project, "clouds", "--dry-run", check=False)
    assert completed.returncode != 0
    assert "Unknown cloud species 'graphite'" in completed.stderr
    assert "Traceback" not in completed.stderr


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"metallicity": 0}, "metallicity"),
        ({"mie": {"radius_um": {"count": 5}}}, "count"),
        ({"mie": {"bands": [{"name": "J", "short_um": 1.1}]}}, "long_um"),
        ({"disort": {"streams": 15}}, "streams"),
        ({"condensation": {"pressure_bar": {"min": 0}}}, "pressure_bar.min"),
    ],
)
def test_settings_reject_unknown_keys_and_impossible_values(settings, message):
    with pytest.raises(DaysideError, match=message):
        complete_config({"clouds": settings})
