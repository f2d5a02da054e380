import pandas as pd
import pytest
from matplotlib.collections import PathCollection
from numpy.testing import assert_allclose

from dayside.papers.morris2024.figures.cloud_edges import plot_cloud_edges
from dayside.papers.morris2024.figures.cloud_species import plot_mie_curves
from dayside.plotting.style import save_figure

SPREAD_EDGES = {"x1_deg": (-29, 6), "x2_deg": (39, 4)}
HOMOGENEOUS = {"x1_deg": (0, 0), "x2_deg": (0, 0)}


def test_the_track_lies_on_the_maps_line_of_symmetry(make_fit, stability, tmp_path):
    fit = make_fit(hotspot_east_deg=(5, 0), c11=(0.07, 0.02), **SPREAD_EDGES)
    figure = plot_cloud_edges(fit, stability, ["CaTiO3", "enstatite"])
    save_figure(figure, [tmp_path / "edges.png"])
    assert [axes.get_title().split()[-1] for axes in figure.axes[:2]] == ["(perovskite)", "(enstatite)"]
    (points,) = (item.get_offsets() for item in figure.axes[0].collections if type(item) is PathCollection)
    within_limbs = points[points[:, 1] < 90]
    assert len(within_limbs) > 5
    assert_allclose(within_limbs.sum(axis=1), 10, atol=1e-3)


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        (SPREAD_EDGES | {"slug": "koi-13b"}, "Clear at every pressure"),
        (SPREAD_EDGES | {"f": (0.4, 0)}, "Overcast at every pressure"),
        (SPREAD_EDGES | {"c11": (0, 0)}, "Clear to overcast"),
        (HOMOGENEOUS, "no cloud edges to compare"),
    ],
)
def test_a_figure_without_a_track_says_why(make_fit, stability, changes, note):
    figure = plot_cloud_edges(make_fit(**changes), stability, ["perovskite"])
    assert any(note in text.get_text() for part in (figure, *figure.axes) for text in part.texts)


def test_unconstrained_edges_are_not_drawn_as_a_result(make_fit, stability):
    constraints = dict.fromkeys(("x1_deg", "x2_deg"), "prior_only")
    figure = plot_cloud_edges(make_fit(constraints=constraints, **SPREAD_EDGES), stability, ["perovskite"])
    labels = [text.get_text() for text in figure.legends[0].texts]
    assert "Fitted edges" not in labels and "Edge not constrained: nearly its prior" in labels
    profile = figure.axes[1]
    assert profile.get_title() == "Pressure not constrained"
    assert not any(line.get_marker() == "o" for line in profile.lines)
    assert not any(patch.get_fill() for patch in profile.patches)


def test_figure_12_draws_a_limit_at_its_value_and_leaves_a_prior_unfilled(make_fit):
    curve = {"species": "iron", "geometric_std": 1.0, "band": "kepler"}
    mie = pd.DataFrame(curve | {"radius_um": [0.01, 1], "g": [0, 0.6], "omega": [0, 0.7]})
    fit = make_fit(constraints={"omega": "upper_limit", "g": "prior_only"}, upper_limits={"omega": 0.97})
    omega_axes, g_axes = plot_mie_curves(mie, [fit]).axes[2:]
    assert not omega_axes.patches and omega_axes.lines[0].get_xdata() == [0.97]
    assert [patch.get_fill() for patch in g_axes.patches] == [False]


def test_each_planet_is_drawn_under_the_curves_of_its_own_band(make_fit, tmp_path):
    curve = {"species": "iron", "geometric_std": 1.0, "radius_um": [0.01, 1], "g": [0, 0.6]}
    mie = pd.concat(
        pd.DataFrame(curve | {"band": band, "omega": [0, omega]}) for band, omega in [("kepler", 0.7), ("tess", 0.8)]
    )
    figure = plot_mie_curves(mie, [make_fit("wasp-18b", "tess"), make_fit(omega=(0.5, 0.1))])
    save_figure(figure, [tmp_path / "mie.png"])
    drawn = {
        block.axes[3].get_legend().texts[0].get_text(): block.axes[0].lines[0].get_xdata()[-1]
        for block in figure.subfigs
    }
    assert drawn == {"WASP-18 b": 0.8, "Kepler-41 b": 0.7}
