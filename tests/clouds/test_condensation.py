import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from dayside.clouds import edges
from dayside.clouds.condensation import Gas
from dayside.clouds.species import SPECIES, Species, find_species
from dayside.errors import DaysideError

EQUATOR_GAIN = 2 * 0.6 * 4.5 / (1 + 4.5**2 * 0.6**4)  # of C11, from the map's definition


def tabulate_pressures(fit, stability, edge="mean"):
    table = pd.DataFrame(edges.pressure_rows(fit, stability))
    return table[table.edge == edge].set_index("species")


def test_stability_curves_match_the_reference(reference):
    gas = Gas(0.38)
    for formula, expected in pd.read_csv(reference / "stability_curves.csv").groupby("species"):
        actual = gas.compute_stability_curve(find_species(formula), expected.p_bar)
        assert_allclose(actual, expected.T_sat_gas_K, atol=0.5, rtol=0, err_msg=formula)


def test_every_species_condenses_hotter_with_pressure_and_metallicity():
    solar, enriched = Gas(0), Gas(1)
    for species in SPECIES:
        low_pressure_k, high_pressure_k = solar.compute_stability_curve(species, [1e-6, 100])
        assert low_pressure_k < high_pressure_k < enriched.compute_stability_curve(species, 100)[0]


def test_iron_saturates_at_a_fixed_partial_pressure():
    """Iron vapour is nearly all free atoms, so ten times the metals stand in for ten times the pressure."""
    iron = find_species("iron")
    assert Gas(0).compute_stability_curve(iron, 0.01) == pytest.approx(
        Gas(-1).compute_stability_curve(iron, 0.1), abs=1
    )


@pytest.mark.parametrize(
    ("species", "pressure_bar", "message"),
    [
        (find_species("iron"), 1000, "iron does not reach saturation"),
        (find_species("iron"), 0, "must be positive"),
        (Species("zircon", "ZrSiO4", ""), 1, "no data for solid ZrSiO4"),
    ],
)
def test_conditions_beyond_the_data_are_rejected(species, pressure_bar, message):
    with pytest.raises(DaysideError, match=message):
        Gas(2).compute_stability_curve(species, pressure_bar)


@pytest.mark.parametrize("hotspot_deg", [0, 25, -70])
@pytest.mark.parametrize("condensation_k", [1200, 1500, 1700, 1820, 1900])
def test_predicted_edges_bound_the_hot_part_of_the_dayside(hotspot_deg, condensation_k):
    longitude_deg = np.linspace(-90, 90, 18001)
    equator_k = 2000 * 0.7 * (1 + 0.22 * EQUATOR_GAIN * np.cos(np.radians(longitude_deg - hotspot_deg)))
    clear_deg = longitude_deg[equator_k > condensation_k]
    draws = {"c11": 0.22, "f": 0.7, "hotspot_east_deg": hotspot_deg}
    west, east = edges.predict_edges_deg(draws, 2000, condensation_k)
    if clear_deg.size:
        assert_allclose([west, east], clear_deg[[0, -1]], atol=0.011)
    else:
        assert west == east
    assert edges.is_partly_cloudy(west, east) == (0 < clear_deg.size < longitude_deg.size)


def test_a_uniform_map_is_clear_or_overcast():
    draws = {"c11": np.zeros(2), "f": np.array([0.6, 0.8]), "hotspot_east_deg": np.zeros(2)}
    assert_allclose(edges.predict_edges_deg(draws, 2000, 1400), [[0, -90], [0, 90]])


def test_a_cloud_at_a_known_pressure_is_recovered(make_fit, stability, planets):
    """The edges are put where the reference has perovskite condense at 0.19 bar."""
    mean_k = 0.71 * planets["kepler-41b"].irradiation_temperature_k
    half_width_deg = np.degrees(np.arccos((1921.7 / mean_k - 1) / (0.07 * EQUATOR_GAIN)))
    fit = make_fit(x1_deg=(10 - half_width_deg, 0), x2_deg=(10 + half_width_deg, 0), hotspot_east_deg=(10, 0))
    for edge in ("west", "east", "mean"):
        assert tabulate_pressures(fit, stability, edge).pressure_median_bar["perovskite"] == pytest.approx(0.19, 0.01)
    track = pd.DataFrame(edges.tabulate_edge_tracks(fit, stability)).query("species == 'perovskite'")
    east_deg = np.interp(np.log(0.19), np.log(track.pressure_bar), track.x2_median_deg)
    assert east_deg == pytest.approx(10 + half_width_deg, abs=0.5)


def test_the_papers_kepler_41_values_put_the_silicates_far_below_perovskite(make_fit, stability):
    """The edges are near 1950 K. In the reference, perovskite reaches that between 0.19 and 1 bar."""
    pressure_bar = tabulate_pressures(make_fit(), stability).pressure_median_bar
    assert 0.19 < pressure_bar["perovskite"] < 1
    assert 10 < pressure_bar["forsterite"] < pressure_bar["enstatite"]


def test_the_maps_uncertainty_reaches_the_pressures_and_tracks(make_fit, stability):
    fit = make_fit(f=(0.71, 0.01), size=20000)
    actual = tabulate_pressures(fit, stability).loc["perovskite"]
    for column, f in [("lower_95", 0.6904), ("lower", 0.70006), ("upper", 0.71994), ("upper_95", 0.7296)]:
        expected = tabulate_pressures(make_fit(f=(f, 0)), stability).pressure_median_bar["perovskite"]
        assert actual[f"pressure_{column}_bar"] == pytest.approx(expected, rel=0.03)

    def tabulate_track(item):
        return pd.DataFrame(edges.tabulate_edge_tracks(item, stability[stability.species == "perovskite"]))

    assert_allclose(tabulate_track(fit).x2_upper_deg, tabulate_track(make_fit(f=(0.71994, 0))).x2_median_deg, atol=1.5)


def test_unequal_edges_have_unequal_temperatures(make_fit):
    fit = make_fit(x1_deg=(0, 0), x2_deg=(90, 0))
    temperature_k = {row["edge"]: row["temperature_median_k"] for row in edges.tabulate_edge_temperatures(fit)}
    mean_k = 0.71 * 5750 / np.sqrt(5.169)
    assert temperature_k["east"] == pytest.approx(mean_k)
    assert temperature_k["east minus west"] == pytest.approx(-mean_k * 0.07 * EQUATOR_GAIN)


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"slug": "koi-13b"}, "no cloud edge: too hot"),
        ({"f": (0.4, 0)}, "no cloud edge: too cold"),
        ({"x1_deg": (0, 0), "x2_deg": (0, 0)}, "no cloud edge: homogeneous model"),
    ],
)
def test_no_cloud_edge_is_reported_without_a_pressure(make_fit, stability, changes, status):
    table = tabulate_pressures(make_fit(**changes), stability)
    assert list(table.status) == [status] * 3
    assert table.filter(like="_bar").isna().all(axis=None)


def test_an_interval_that_leaves_the_curve_is_left_open(make_fit, stability):
    enstatite = tabulate_pressures(make_fit(f=(0.72, 0.02)), stability).loc["enstatite"]
    assert enstatite.status == "edge"
    assert 0.16 < enstatite.fraction_too_hot < 0.5
    assert enstatite.pressure_lower_bar < enstatite.pressure_median_bar < 100
    assert pd.isna(enstatite.pressure_upper_bar)


def test_a_curve_that_turns_over_gives_its_lowest_pressure():
    curve = pd.DataFrame({"pressure_bar": [1, 100, 1000], "temperature_k": [1200, 1400, 1250]})
    assert_allclose(edges.compute_saturation_pressure_bar(curve, np.array([1100, 1300, 1450])), [0, 10, np.inf])


def test_predicted_edges_are_unaffected_by_clipping_at_absolute_zero():
    longitude_deg = np.linspace(-90, 90, 18001)
    equator_k = np.maximum(2000 * 0.45 * (1 + 0.75 * EQUATOR_GAIN * np.cos(np.radians(longitude_deg - 80))), 0)
    assert equator_k[0] == 0
    edges_deg = edges.predict_edges_deg({"c11": 0.75, "f": 0.45, "hotspot_east_deg": 80}, 2000, 600)
    assert_allclose(edges_deg, longitude_deg[equator_k > 600][[0, -1]], atol=0.011)


def test_edge_temperatures_use_the_sampled_star(make_fit):
    fit = make_fit(st_teff=(5750, 200))
    fit.draws["f"] *= 5750 / fit.draws["st_teff"]  # the data fix the product
    expected_k = edges.compute_edge_temperatures_k(make_fit())["mean"]
    assert_allclose(edges.compute_edge_temperatures_k(fit)["mean"], expected_k)


@pytest.mark.parametrize(
    ("constraints", "expected"),
    [
        ({}, [None] * 3),
        ({"omega": "measured"}, ["measured"] * 3),
        ({"t_night_k": "upper_limit"}, ["prior_sensitive"] * 3),
        ({"t_day_k": "prior_sensitive"}, ["prior_sensitive"] * 3),
        ({"t_day_k": "prior_only"}, ["prior_only"] * 3),
        ({"x1_deg": "prior_only"}, ["prior_only", "measured", "prior_only"]),
    ],
)
def test_pressures_inherit_the_constraints_of_the_map_and_the_edges(make_fit, stability, constraints, expected):
    rows = edges.pressure_rows(make_fit(constraints=constraints), stability[stability.species == "perovskite"])
    assert [row["constraint"] for row in rows] == expected
    assert [row["status"] == "not constrained" for row in rows] == [value == "prior_only" for value in expected]


def test_a_limit_on_the_dayside_temperature_limits_the_pressure(make_fit, stability):
    limit = {"constraints": {"t_day_k": "upper_limit"}, "upper_limits": {"t_day_k": 2140}, "t_day_k": (2000, 0)}
    table = tabulate_pressures(make_fit(**limit), stability)
    expected_bar = tabulate_pressures(make_fit(f=(0.71 * 1.07, 0)), stability).pressure_median_bar["perovskite"]
    assert table.upper_limit_95["perovskite"] == pytest.approx(expected_bar)
    assert table.constraint.tolist() == ["upper_limit", "prior_only", "prior_only"]  # the silicates' is beyond 100 bar
    too_cold = tabulate_pressures(make_fit(f=(0.4, 0), **limit), stability).loc["perovskite"]
    assert (too_cold.status, too_cold.upper_limit_95) == ("no cloud edge: too cold", pytest.approx(1e-4))
