"""The measurement on real TESS light curves, against an independent fit of each."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from dayside import api
from dayside.analysis.pipeline import measure_observation

MAX_ERROR_RATIOS = {"HATS-14 b": 1.8}
"""The reference assumes a circular orbit, while the table only limits this planet's eccentricity to 0.142."""


@pytest.mark.parametrize("index", range(17))
def test_depth_matches_independent_fit(mirror, reference, index):
    row, expected = (
        list(csv.DictReader((reference / name).read_text().splitlines()))[index]
        for name in ("tess_sample.csv", "tess_sample_fits.csv")
    )
    planet = api.load_planet(expected["pl_name"], reference / "tess_sample.csv")
    observation = api.read(sorted(mirror.glob(row["photometry"])), planet, mission="tess")
    draws = measure_observation(replace(observation, seed=1)).measurement.draws["eclipse_depth_ppm"]
    lower, median, upper = np.percentile(draws, [16, 50, 84])
    expected_error_ppm = float(expected["eclipse_depth_err_ppm"])
    print(f"\n{planet.pl_name}: {median:.0f} ± {(upper - lower) / 2:.0f} ppm")
    assert abs(median - float(expected["eclipse_depth_ppm"])) < 2 * expected_error_ppm
    assert 0.6 < (upper - lower) / 2 / expected_error_ppm < MAX_ERROR_RATIOS.get(planet.pl_name, 1.6)
