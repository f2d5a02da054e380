"""The comparison of methods, and the residuals and random systems that both calibrations use."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dayside.analysis.calibration.coverage import QUANTITIES, tabulate_coverage, tabulate_verdicts
from dayside.analysis.calibration.population import draw_system
from dayside.analysis.calibration.residuals import remove_phase_curve, select_stretch
from dayside.errors import DaysideError
from dayside.instruments import KEPLER
from dayside.jobs.steps.calibration import run_injections
from dayside.photometry.segment import Segment
from dayside.photometry.sources import Photometry
from dayside.settings.config import complete_config, resolve_settings

CONFIG = complete_config({})
CALIBRATION = CONFIG.experiments.calibration


def make_photometry(compute_flux, starts_d=(0, 100)):
    times = [2455000 + start + np.arange(0, 60, 0.02) for start in starts_d]
    return Photometry([Segment("a", "a", KEPLER, time, compute_flux(time)) for time in times])


def test_injected_periods_avoid_harmonics_of_own_planet():
    rng = np.random.default_rng(0)
    periods_d = np.array([draw_system(CALIBRATION.systems, [3.0], rng).pl_orbper for _ in range(300)])
    assert np.abs(periods_d[:, None] / [1.5, 2.0, 3.0] - 1).min() > 0.03


def test_ranges_without_usable_period_are_refused():
    with pytest.raises(DaysideError, match="Widen the ranges"):
        draw_system(CALIBRATION.systems.override({"pl_orbper": [3, 3]}), [3.0], np.random.default_rng(0))


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ({"calibration": {"systems": {"pl_orbper": [4, 1]}}}, "pl_orbper.*lower bound exceeds"),
        ({"calibration": {"stars": {"new": {"folder": "a"}}}}, "stars.new.kept_apart"),
        ({"simulation": {"quarters": [3, 3]}}, "listed twice"),
        ({"injection": {"model": "patchy"}}, "injection.model = 'patchy'"),
        ({"independent_calibration": {"surfaces": {"geometric_albedo": [0, 0.9]}}}, "geometric_albedo.1 = 0.9"),
    ],
)
def test_invalid_experiment_names_its_key(block, message):
    with pytest.raises(DaysideError, match=message):
        complete_config({"experiments": block})


def test_remove_phase_curve_keeps_spots_and_removes_planet():
    rng = np.random.default_rng(0)
    star = make_photometry(lambda time: 1 + 0.01 * np.sin(time / 2) + 2e-5 * rng.standard_normal(time.size))
    segments = []
    for segment in star.segments:
        phase = (segment.time_bjd - 2455000) / 2.2 % 1
        planet_flux = 2e-4 * (1 - np.cos(2 * np.pi * phase)) * (np.abs(phase - 0.5) * 2.2 > 0.066)
        segments.append(replace(segment, flux=segment.flux * (1 + planet_flux)))
    cleaned = remove_phase_curve(Photometry(segments), 2.2, 2455000, 0.15)
    for original, segment in zip(star.segments, cleaned.segments, strict=True):
        assert np.std(segment.flux / original.flux) < 3e-5  # the planet's is 1.4e-4


def test_select_stretch_counts_exposure_across_gaps():
    photometry = make_photometry(np.ones_like)
    stretches = [select_stretch(photometry, 80, np.random.default_rng(seed)) for seed in range(2)]
    assert [sum(s.time_bjd.size for s in stretch.segments) for stretch in stretches] == pytest.approx([4000] * 2, abs=1)
    assert stretches[0].segments[0].time_bjd[0] != stretches[1].segments[0].time_bjd[0]
    assert sum(s.time_bjd.size for s in select_stretch(photometry, 500, np.random.default_rng(0)).segments) == 6000


def test_coverage_counts_only_informative_injections():
    rows = pd.DataFrame({"rank": [0.5, 0.2, 0.1, 0.01, 0.5], "width": [1, 1, 1, 1, 6], "prior_width": 10})
    columns = {f"{quantity}_{name}": rows[name] for quantity in QUANTITIES for name in rows}
    columns |= {f"{quantity}_rank_in_chosen": 0.5 for quantity in QUANTITIES}
    first = tabulate_coverage(pd.DataFrame(columns).assign(star="a", kept_apart=True, method="revised"))[0]
    assert (first["injections"], first["counted"], first["covered_68"], first["covered_95"]) == (5, 4, 0.5, 0.75)


def test_verdicts_are_counted_by_true_model():
    injections = pd.DataFrame({"star": "a", "kept_apart": True, "method": "revised", "injection": range(5)})
    injections["model"] = ["homogeneous-iso"] * 2 + ["inhomogeneous-cs"] * 3
    injections["verdict"] = ["homogeneous", "inhomogeneous", "inhomogeneous", "undecided", "failed"]
    injections["chi_square_from_homogeneous"] = [0, 0, 40, 3, 30]
    counts = [[row[key] for key in ("right", "undecided", "wrong", "failed")] for row in tabulate_verdicts(injections)]
    assert counts[:3] == [[1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 0, 1]]


def test_planet_from_prior_is_recovered_from_real_star(mirror, planets):
    planet, star = planets["kepler-41b"], CALIBRATION.stars["kepler-41"]
    files = {path.name: path for path in (mirror / star.folder).iterdir()}
    settings = {method: resolve_settings(CONFIG, planet, method)[1] for method in ("published", "revised")}
    calibration = CALIBRATION.override({"sampler": CONFIG.experiments.independent_calibration.sampler})
    published, revised = run_injections(files, "kepler-41", star, planet, calibration, settings, 0, [2], thread_count=1)
    for row in (published, revised):
        assert row["model"] == "inhomogeneous-iso" and row["chi_square_from_homogeneous"] > 0
    assert 0.001 < revised["eclipse_depth_ppm_rank"] < 0.999
    assert revised["eclipse_depth_ppm_width"] < revised["eclipse_depth_ppm_prior_width"]
