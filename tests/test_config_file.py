"""The configuration as people type it."""

import pytest
from cli_helpers import make_project

import dayside
from dayside.errors import DaysideError
from dayside.photometry.simulate import write_light_curves
from dayside.project import TEMPLATE_DIRECTORY
from dayside.settings.config import complete_config, load_config, resolve_settings

CONFIG = """\
method: published
all_planets:
  photometry:
    ridge_alpha: 0.001
    flux: pdcsap
  sampler: {draws: 2000}
"""


def load_config_text(tmp_path, text):
    (tmp_path / "config.yaml").write_bytes(text.encode())
    return load_config(tmp_path / "config.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CONFIG.replace("\n", "\r\n"),
        "---\n" + CONFIG.replace("\n", "  # note\n\n"),
        CONFIG.replace("0.001", "1e-3").replace("2000", "2E3"),
        CONFIG.replace("published", "Published").replace("pdcsap", "PDCSAP"),
        CONFIG + "per_planet:\n#  HAT-P-7 b: {}\n",
    ],
)
def test_spellings(tmp_path, planets, text):
    config = load_config_text(tmp_path, text)
    settings = resolve_settings(config, planets["hat-p-7b"], config.method)[1]
    assert (config.method, settings.photometry.ridge_alpha, settings.photometry.flux) == ("published", 0.001, "pdcsap")
    assert settings.sampler.draws == 2000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONFIG + "all_planets: {}\n", "'all_planets' is on line 2 and again on line 7"),
        (CONFIG.replace("flux", "flux: sap\n    flux"), "'flux' is on line 5"),
        (CONFIG.replace("0.001", "0,001"), "ridge_alpha"),
        (CONFIG.replace("ridge_alpha", "ridge-alpha"), "ridge-alpha"),
        (CONFIG.replace("  sampler", "\tsampler"), "not valid YAML.*line 6"),
        ("method = published", "key: value"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(DaysideError, match=message):
        load_config_text(tmp_path, text)


def test_completing_a_complete_configuration_changes_nothing():
    assert repr(complete_config(load_config().model_dump())) == repr(load_config())


def test_one_planet_under_two_spellings(planets):
    config = complete_config({"per_planet": {"HAT-P-7 b": {}, "hat-p-7b": {}}})
    with pytest.raises(DaysideError, match="one planet"):
        resolve_settings(config, planets["hat-p-7b"], "revised")


def test_trial_37_key_missing_from_project_config_takes_default(tmp_path):
    text = (TEMPLATE_DIRECTORY / "config" / "config.yaml").read_text()
    assert load_config_text(tmp_path, text.replace("seed: 2024\n", "")).seed == 2024


@pytest.mark.parametrize(
    "overrides",
    [
        {"per_planet": {"HAT-P-77 b": {}}},
        {"methods": {"revised": {"per_planet": {"HAT-P-77 b": {"largest_albedo": 0.5}}}}},
        {"methods": {"published": {"only_for": ["HAT-P-77 b"]}}},
    ],
)
def test_trial_40_misspelt_planet_is_refused(overrides):
    with pytest.raises(DaysideError, match="no row for 'HAT-P-77 b'"):
        dayside.read([], "HAT-P-7 b", config=overrides)


def test_trial_41_read_and_load_planet_use_the_projects_table(tmp_path, monkeypatch):
    monkeypatch.chdir(make_project(tmp_path))
    table = tmp_path / "config" / "planets.csv"
    table.write_text(table.read_text().replace(",6389,", ",6400,"))
    planet = dayside.load_planet("HAT-P-7 b")
    files = write_light_curves(tmp_path, planet, {"omega": 0.4}, "homogeneous-iso", [1], seed=1).values()
    assert planet.st_teff == 6400
    assert dayside.read(files, "HAT-P-7 b", "published").planet == planet
