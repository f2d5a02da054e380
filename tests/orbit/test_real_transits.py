"""A few of the planets that checks/transits.py fits."""

import numpy as np
import pytest
from orbit.light_curves import load_dataset
from orbit.real_data import load_kepler_11_planet, load_tess_planet

from dayside.analysis.orbit.fitting import fit_orbit
from dayside.catalog.system import System, slugify
from dayside.tables import read_csv_rows


@pytest.mark.parametrize("slug", ["kelt-1b", "hat-p-2b", "hd-189733b", "hd-202772-ab", "hip-65-ab"])
def test_archive_row_gives_the_independent_fit(mirror, reference, slug):
    (expected,) = [row for row in read_csv_rows(reference / "tess_sample_fits.csv") if slugify(row["pl_name"]) == slug]
    planet = fit_orbit(*load_tess_planet(mirror, slug), seed=1).planet
    assert abs(planet.orbit.compute_days_from_transit(np.array([float(expected["epoch_bjd"])]))[0]) < 1.5 / 1440
    is_grazing = planet.pl_imppar > 1
    assert planet.pl_ratror == pytest.approx(float(expected["pl_ratror"]), rel=0.2 if is_grazing else 0.03)
    assert planet.pl_ratdor == pytest.approx(float(expected["pl_ratdor"]), abs=2 * float(expected["pl_ratdor_err"]))


def test_long_cadence_quarter_agrees_with_short_cadence(mirror, planets):
    system = System(planets["hat-p-7b"])
    long, short = (
        fit_orbit(load_dataset(sorted(mirror.glob(pattern))[:2], system, "kepler"), system, seed=1).planet
        for pattern in ("photometry/hat-p-7/long/*", "photometry/hat-p-7/short/*")
    )
    assert abs(long.pl_ratdor - short.pl_ratdor) < 3 * long.errors["pl_ratdor"]
    assert long.errors["pl_ratdor"] > 3 * short.errors["pl_ratdor"]


def test_smallest_planet_of_kepler_11(mirror, tmp_path):
    dataset, system = load_kepler_11_planet(mirror, tmp_path, "b")
    result = fit_orbit(dataset, system, seed=1)
    assert len(system.companions) == 5
    assert result.planet.pl_orbper == pytest.approx(system.planet.pl_orbper, abs=3e-4)
    assert -result.diagnostics.model_ppm.min() == pytest.approx(316, rel=0.1)  # the KOI table's depth
