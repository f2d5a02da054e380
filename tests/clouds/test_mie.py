import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from dayside.clouds.mie import OpticalConstants, band_averages, compute_efficiencies, read_optical_constants
from dayside.clouds.particle_sizes import tabulate_allowed_radii, tabulate_mie_curves, tabulate_species
from dayside.clouds.species import SPECIES, find_species
from dayside.errors import DaysideError
from dayside.radiation import Bandpass, load_bandpass, make_top_hat
from dayside.settings.clouds import ParticleSizeSettings

GREY_GLASS = OpticalConstants("grey glass", np.array([0.3, 2.0]), np.full(2, 1.6), np.full(2, 0.05))
MONOCHROMATIC = Bandpass("600 nm", np.array([0.59999, 0.60001]), np.ones(2))


def test_single_spheres_match_the_reference(reference):
    expected = pd.read_csv(reference / "mie_600nm.csv")
    actual = compute_efficiencies(expected.n, expected.k, 2 * np.pi * expected.radius_um / 0.6)
    assert_allclose(np.transpose(actual), expected[["q_ext", "q_sca", "g"]], rtol=1e-4)


def test_kepler_band_averages_match_the_reference(reference, optical_files):
    for table, expected in pd.read_csv(reference / "mie_kepler_band.csv").groupby("table"):
        constants = read_optical_constants(optical_files[f"{table}.dat"])
        actual = band_averages(constants, load_bandpass("kepler"), expected.radius_um)
        assert_allclose(np.transpose(actual), expected[["omega", "g"]], atol=1e-4, rtol=0, err_msg=table)


@pytest.mark.parametrize("geometric_std", [1.05, 1.5, 2])
@pytest.mark.parametrize("median_um", [0.002, 0.1, 1])
def test_log_normal_sizes_match_a_sum_over_many_particles(median_um, geometric_std):
    sigmas = np.linspace(-6, 9, 1500)
    radii_um, numbers = median_um * geometric_std**sigmas, np.exp(-(sigmas**2) / 2)
    q_ext, q_sca, g = compute_efficiencies(1.6, 0.05, 2 * np.pi * radii_um / 0.6)
    areas = numbers * radii_um**2
    expected = [areas @ q_sca / (areas @ q_ext), areas @ (q_sca * g) / (areas @ q_sca)]
    assert_allclose(np.ravel(band_averages(GREY_GLASS, MONOCHROMATIC, median_um, geometric_std)), expected, rtol=1e-3)


def test_tiny_log_normal_particles_follow_rayleighs_limit():
    """Scattering goes as the sixth moment of the radius, and absorption as the third."""
    polarisability = ((1.6 + 0.05j) ** 2 - 1) / ((1.6 + 0.05j) ** 2 + 2)
    x = 2 * np.pi * 2e-4 / 0.6
    expected = 2 / 3 * x**3 * abs(polarisability) ** 2 / polarisability.imag * np.exp(13.5 * np.log(1.5) ** 2)
    assert band_averages(GREY_GLASS, MONOCHROMATIC, 2e-4, 1.5)[0] == pytest.approx([expected], rel=1e-3)


def test_uneven_wavelengths_are_weighted_by_their_spacing():
    uneven = Bandpass("uneven", np.geomspace(0.4, 1.6, 300), np.ones(300))
    even = make_top_hat("even", 0.4, 1.6)
    assert_allclose(band_averages(GREY_GLASS, uneven, 0.1), band_averages(GREY_GLASS, even, 0.1), rtol=1e-3)


@pytest.mark.parametrize(
    "band", [load_bandpass("irac1"), make_top_hat("ultraviolet", 0.29, 0.4)], ids=["long", "short"]
)
def test_a_band_beyond_the_table_is_rejected_by_name(band):
    with pytest.raises(DaysideError, match=rf"'{band.name}'.*'grey glass' cover only 0.3 to 2 micron"):
        band_averages(GREY_GLASS, band, 0.1)


@pytest.mark.parametrize(("radius_um", "geometric_std"), [(0, 1), (np.nan, 1), (0.1, 0.5), (0.1, 1.001), (0.1, 5)])
def test_impossible_sizes_are_rejected(radius_um, geometric_std):
    with pytest.raises(DaysideError, match=r"radii|geometric_std"):
        band_averages(GREY_GLASS, MONOCHROMATIC, radius_um, geometric_std)


@pytest.mark.parametrize("text", ["", "# only\n", "1 2\n3 4\n", "1 n k\n", "2 1 0\n1 1 0\n", "1 nan 0\n2 1 0\n"])
def test_corrupt_tables_are_rejected(tmp_path, text):
    (tmp_path / "table.dat").write_text(text)
    with pytest.raises(DaysideError, match=r"table\.dat"):
        read_optical_constants(tmp_path / "table.dat")


def test_species_are_found_by_name_or_formula_and_others_rejected():
    assert find_species("Perovskite") == find_species("CaTiO3")
    with pytest.raises(DaysideError, match=r"'graphite'.*perovskite \(CaTiO3\)"):
        find_species("graphite")


def test_every_species_has_optical_constants_for_both_missions(mie_settings, optical_files):
    changes = {
        "species": [species.name for species in SPECIES],
        "bands": ["kepler", "tess", {"name": "J", "short_um": 1.1, "long_um": 1.4}],
        "radius_um": {"min": 0.01, "max": 0.1, "per_decade": 1},
    }
    curves = pd.DataFrame(tabulate_mie_curves(mie_settings.override(changes), optical_files))
    assert len(curves) == len(SPECIES) * 3 * 2
    assert curves.omega.between(0, 1).all()


def test_a_species_can_take_another_of_its_tables(mie_settings, optical_files, reference):
    changes = {
        "species": ["enstatite"],
        "optical_tables": {"MgSiO3": "MgSiO3_amorph_glass"},
        "radius_um": {"min": 0.01, "max": 0.1, "per_decade": 1},
    }
    expected = pd.read_csv(reference / "mie_kepler_band.csv").set_index(["table", "radius_um"]).omega
    actual = tabulate_mie_curves(mie_settings.override(changes), optical_files)[0]["omega"]
    assert actual == pytest.approx(expected["MgSiO3_amorph_glass", 0.01], abs=1e-4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"optical_tables": {"perovskite": "Fe"}}, "'Fe' is not an optical table of perovskite"),
        ({"bands": ["corot"]}, "'corot'"),
        ({"bands": ["tess", {"name": "tess", "short_um": 0.6, "long_um": 1}]}, "bands lists 'tess' twice"),
        ({"bands": [{"name": "J", "short_um": 1.4, "long_um": 1.1}]}, "'J' needs short_um below"),
        ({"radius_um": {"min": 1, "max": 0.1, "per_decade": 5}}, "radius_um: min = 1 must be below max = 0.1"),
    ],
)
def test_contradictory_settings_are_rejected(mie_settings, optical_files, changes, message):
    with pytest.raises(DaysideError, match=message):
        tabulate_mie_curves(mie_settings.override(changes), optical_files)


def test_bright_species_and_their_radii_match_the_reference(mie_curves, reference):
    sizes = ParticleSizeSettings(largest_g=0.2, bright_omega=0.9, quoted_radius_um=0.03)
    actual = pd.DataFrame(tabulate_species(mie_curves, sizes)).set_index("species")
    tables = [find_species(name).optical_table for name in actual.index]
    expected = pd.read_csv(reference / "mie_summary.csv").set_index("table").loc[tables]
    assert_allclose(actual.largest_omega, expected.max_omega, atol=1e-4)
    assert_allclose(actual[["radius_min_um", "radius_max_um"]], expected[["r_min_um", "r_max_um"]], rtol=0.05)
    assert actual.smallest_g["iron"] == pytest.approx(expected.min_g["Fe"], abs=1e-4)
    assert (actual.omega_at_quoted_radius[["perovskite", "forsterite", "enstatite"]] > 0.9).all()
    assert (actual.largest_omega[["corundum", "iron"]] < 0.9).all()


def test_allowed_radii_come_in_contiguous_ranges(make_fit):
    curve = {"species": "iron", "formula": "Fe", "band": "kepler", "geometric_std": 1.0}
    omegas, asymmetries = [0.5, 0.9, 0.9, 0.9, 0.9, 0.9], [0, 0, 0.1, -0.3, 0.3, 0]
    mie = pd.DataFrame(curve | {"radius_um": [1, 2, 3, 4, 5, 6], "omega": omegas, "g": asymmetries})

    rows = tabulate_allowed_radii(mie, make_fit(omega=(0.92, 0.02)), 0.2)
    assert [(row["radius_min_um"], row["radius_max_um"]) for row in rows] == [(2, 3), (6, 6)]
    assert rows[0]["omega_needed"] == pytest.approx(0.92 - 1.96 * 0.02, abs=0.003)
    assert rows[0]["data"] == "simulated"

    (row,) = tabulate_allowed_radii(mie, make_fit(omega=(0.97, 0.005)), 0.2)
    assert (row["allowed"], row["radius_min_um"]) == ("no", None)

    with pytest.raises(DaysideError, match=r"'tess'.*clouds\.mie\.bands"):
        tabulate_allowed_radii(mie, make_fit(mission="tess"), 0.2)


@pytest.mark.parametrize(
    ("omega_constraint", "expected"),
    [("measured", "measured"), ("prior_sensitive", "prior_sensitive"), ("upper_limit", "prior_only")],
)
def test_allowed_radii_inherit_the_constraint_on_omega(make_fit, omega_constraint, expected):
    curve = {"species": "iron", "formula": "Fe", "band": "kepler", "geometric_std": 1.0}
    mie = pd.DataFrame(curve | {"radius_um": [1, 2], "omega": 0.95, "g": 0})
    (row,) = tabulate_allowed_radii(mie, make_fit(constraints={"omega": omega_constraint}), 0.2)
    assert row["constraint"] == expected
