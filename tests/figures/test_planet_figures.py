from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from saved_results import (
    KEPLER_YEARS,
    add_fake_measurement,
    make_fake_posterior,
    make_twelve_posteriors,
    save_method_directory,
)

from dayside.analysis.calibration.coverage import QUANTITIES
from dayside.papers.morris2024.figures.albedo_posteriors import plot_omega_posteriors
from dayside.papers.morris2024.figures.cloud_edges import plot_featured_cloud_edges
from dayside.papers.morris2024.figures.maps import compute_maps, create_mollweide_grid, plot_maps
from dayside.papers.morris2024.figures.phase_curves import plot_phase_curves
from dayside.papers.morris2024.figures.sample import (
    list_other_kepler_planets,
    plot_albedo_against_temperature,
    plot_sample,
)
from dayside.papers.morris2024.figures.time_series import plot_time_series, select_plotted_cadences
from dayside.papers.morris2024.figures.variability import plot_yearly_albedos
from dayside.papers.morris2024.tables.results import tabulate_results
from dayside.papers.morris2024.tables.years import tabulate_years
from dayside.plotting.calibration import plot_calibration
from dayside.plotting.style import escape_text
from dayside.results.run_results import RunResults
from dayside.tables import read_csv_rows


@pytest.fixture(scope="module")
def fits(planets):
    return make_twelve_posteriors(planets)


@pytest.fixture(scope="module")
def tables(fits, tmp_path_factory):
    """Tables 2 and 3. The TESS planets have no year long enough."""
    root, results, years = tmp_path_factory.mktemp("planets"), [], []
    for fit in fits:
        save_method_directory(fit, directory := root / fit.planet.slug, KEPLER_YEARS * (fit.mission == "kepler"))
        results += tabulate_results([fit], [read_csv_rows(directory / "verdicts.csv")])
        years += tabulate_years(
            *([read_csv_rows(directory / f"{name}.csv")] for name in ("models", "years", "constancy"))
        )
    return results, years


def collect_text(figure):
    return "\n".join(artist.get_text() for artist in figure.findobj(lambda artist: hasattr(artist, "get_text")))


@pytest.mark.parametrize("draw", [plot_phase_curves, plot_time_series, plot_maps, plot_omega_posteriors])
@pytest.mark.parametrize("shown", [slice(11, 12), slice(12)], ids=["one TESS planet", "twelve"])
def test_every_planet_and_the_method_are_named(fits, draw, shown):
    text = collect_text(draw(fits[shown]))
    assert all(escape_text(fit.planet.pl_name) in text for fit in fits[shown])
    assert "Method: revised" in text


def test_the_catalogue_gives_our_own_planets_their_known_values(planets, mirror):
    catalogue = read_csv_rows(mirror / "catalogues" / "exoplanets_org_2013-05.csv")
    everything = list_other_kepler_planets(catalogue, [])
    assert len(everything) > 2500 and np.isfinite(everything).all()
    assert len(list_other_kepler_planets(catalogue, list(planets.values()))) == len(everything) - 4  # it lacks KOI-13 b
    (actual,) = list_other_kepler_planets([row for row in catalogue if row["NAME"] == "Kepler-7 b"], [])
    assert actual == pytest.approx([1540, 12.9, 128], rel=0.03)  # 1.478 Jupiter radii at 0.062 au


def test_figure_1_says_what_it_leaves_out(planets):
    figure = plot_sample(list(planets.values()), None)
    assert "catalogue is a download" in figure.get_suptitle() and "WASP-18 b" in figure.get_suptitle()
    (points,) = figure.axes[0].collections
    assert len(points.get_offsets()) == 5
    assert points.get_offsets()[1].tolist() == pytest.approx([1630, 12.885], rel=1e-3)  # 5933 K / sqrt(2 x 6.622)


def test_figure_5_shows_quarter_2_or_else_the_largest_segment(fits):
    curve = fits[0].light_curve
    assert select_plotted_cadences(curve).all()
    later = replace(curve, time_bjd=curve.time_bjd + 400, segment=(np.arange(curve.segment.size) > 100).astype(int))
    assert np.array_equal(select_plotted_cadences(later), later.segment == 1)


def test_the_maps_keep_area_and_put_east_on_the_right(planets):
    fit = make_fake_posterior(planets["kepler-7b"], x1_deg=(-10, 0), x2_deg=(50, 0), hotspot_east_deg=(30, 0))
    longitude, latitude = create_mollweide_grid()
    albedo, temperature_k = compute_maps(fit, longitude, latitude)
    inside, middle = np.abs(longitude) < np.pi, len(albedo) // 2
    assert np.mean(albedo[inside] == 0) == pytest.approx(60 / 360, abs=0.003)
    assert np.mean(np.isnan(albedo[inside])) == pytest.approx(0.5, abs=0.003)
    assert np.mean((latitude > np.radians(30)).repeat(2 * len(albedo), 1)[inside]) == pytest.approx(0.25, abs=0.005)
    across = np.linspace(-180, 180, albedo.shape[1])
    assert across[albedo[middle] == 0].mean() == pytest.approx(20, abs=1)
    assert across[temperature_k[middle].argmax()] == pytest.approx(30, abs=1)


def test_figure_7_plots_table_2_and_keeps_names_apart(fits, tables):
    axes = plot_albedo_against_temperature(fits, tables[0]).axes[0]
    for fit, (point, _, (bar,)) in zip(fits, axes.containers, strict=True):
        assert point.get_marker() == ("s" if fit.model.endswith("cs") else "o")
        assert bar.get_segments()[0][:, 1] == pytest.approx(np.percentile(fit.draws["geometric_albedo"], [16, 84]))
    marked = {text.get_text().removesuffix("*") for text in axes.texts if text.get_text().endswith("*")}
    assert marked == {fit.planet.pl_name for fit in fits if fit.model.startswith("homogeneous")}
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) == 12 and not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_figure_10_has_a_panel_even_for_a_planet_without_years(fits, tables):
    results, years = tables
    for fit, axes in zip(fits, plot_yearly_albedos(years, results, "revised").axes, strict=True):
        expected = [row["median"] for row in years if row["pl_name"] == fit.planet.pl_name and row["year"]]
        assert [point.get_ydata()[0] for point, *_ in axes.containers] == expected
        assert (axes.texts[0].get_text() == "Too few years") == (fit.mission == "tess")


def test_figure_11_draws_each_interval_along_omega(fits):
    (axes,) = plot_omega_posteriors(fits).axes
    for fit, (_, _, (bar,)) in zip(fits, axes.containers, strict=True):
        assert bar.get_segments()[0][:, 0] == pytest.approx(np.percentile(fit.draws["omega"], [16, 84]))


@pytest.fixture(scope="module")
def constrained_fits(fits):
    """The albedos are prior-sensitive, an upper limit, and not constrained."""
    prior_only = dict.fromkeys(("geometric_albedo", "omega"), "prior_only")
    return [
        add_fake_measurement(fits[0]),
        add_fake_measurement(fits[1], detected=False),
        add_fake_measurement(fits[2], detected=False, **prior_only),
    ]


def list_arrow_origins(axes):
    return [text.xy for text in axes.texts if getattr(text, "arrow_patch", None)]


def test_figures_7_and_11_draw_a_limit_as_an_arrow_and_omit_a_prior(constrained_fits, tables):
    figures = {
        ("geometric_albedo", 1): plot_albedo_against_temperature(constrained_fits, tables[0]),
        ("omega", 0): plot_omega_posteriors(constrained_fits),
    }
    for (name, axis_index), figure in figures.items():
        axes = figure.axes[0]
        (_, _, (sensitive_bar,)), (_, _, limit_bars) = axes.containers
        assert sensitive_bar.get_linestyle()[0][1] is not None and not limit_bars
        (origin,) = list_arrow_origins(axes)
        assert origin[axis_index] == pytest.approx(np.percentile(constrained_fits[1].draws[name], 95))
        assert "not constrained" in collect_text(figure).lower()
    assert len(figures["omega", 0].axes[0].patches) == 1


def test_figure_10_draws_limits_as_arrows(constrained_fits):
    results = tabulate_results(constrained_fits[1:2], [[]])
    year = {"pl_name": results[0]["pl_name"], "method": "revised", "median": 0.1, "lower": 0, "upper": 0.2}
    years = [
        year | {"year": "2019", "constraint": "upper_limit", "upper_limit_95": 0.31, "verdict": "variable"},
        year | {"year": "2020", "constraint": "prior_only"},
    ]
    (axes,) = plot_yearly_albedos(years, results, "revised").axes
    overall_limit = np.percentile(constrained_fits[1].draws["geometric_albedo"], 95)
    assert [y for _, y in list_arrow_origins(axes)] == pytest.approx([overall_limit, 0.31])
    assert len(axes.containers) == 1 and not axes.patches
    assert "not constrained" in collect_text(axes)


def test_the_maps_mask_what_is_only_a_limit(constrained_fits):
    longitude, latitude = create_mollweide_grid()
    albedo, temperature_k = compute_maps(constrained_fits[0], longitude, latitude)
    assert np.array_equal(np.isnan(temperature_k), np.isnan(albedo)) and np.isfinite(albedo).any()
    assert np.isnan(compute_maps(constrained_fits[1], longitude, latitude)).all()
    text = collect_text(plot_maps(constrained_fits[1:]))
    assert "$T_d$ < " in text and r"$\omega$ not constrained" in text


def test_figure_13_shows_the_inhomogeneous_fit_when_the_chosen_model_is_homogeneous(planets, tmp_path):
    chosen = {"tres-2b": "homogeneous-cs", "kepler-7b": "inhomogeneous-iso"}
    for slug, model in chosen.items():
        directory = tmp_path / "planets" / slug / "revised"
        save_method_directory(make_fake_posterior(planets[slug], model), directory)
        edge_model = f"in{model.removeprefix('in')}"
        (directory / edge_model).mkdir()
        make_fake_posterior(planets[slug], edge_model).save(directory / edge_model / "posterior.nc")
    results = RunResults(tmp_path, tmp_path.rglob("*.*"))
    verdicts = [read_csv_rows(tmp_path / "planets" / slug / "revised" / "verdicts.csv") for slug in chosen]
    curve = {"species": "iron", "formula": "Fe", "pressure_bar": [1e-3, 1, 10], "temperature_k": [1400, 1800, 2000]}

    figure = plot_featured_cloud_edges(results, verdicts, "tres-2b", pd.DataFrame(curve), ["iron"])
    assert len(figure.axes) == 2
    assert figure.get_suptitle().startswith("TrES-2 b: inhomogeneous, Cornette-Shanks")
    assert "ln B = \N{MINUS SIGN}1.3 (undecided). Chosen model: homogeneous" in figure.get_suptitle()
    fallback = plot_featured_cloud_edges(results, verdicts, "not-in-the-run", pd.DataFrame(curve), ["iron"])
    assert fallback.get_suptitle().startswith("Kepler-7 b") and "ln B = 5.0" in fallback.get_suptitle()


def test_honest_ranks_follow_the_diagonal_and_overconfident_ones_fall_below():
    even = (np.arange(200) + 0.5) / 200
    injections = pd.DataFrame({"method": np.repeat(["revised", "published"], 200), "kept_apart": [True, False] * 200})
    for quantity in QUANTITIES:
        injections[f"{quantity}_rank"] = np.concatenate([even, np.clip(2 * even - 0.5, 0, 1)])
        injections[[f"{quantity}_width", f"{quantity}_prior_width"]] = 1, 10
    counts = {"injections": 10, "right": 6, "undecided": 3, "wrong": 1, "failed": 0}
    verdicts = pd.DataFrame([{"method": "revised", "stars": "all", "planets": "is_inhomogeneous"} | counts])
    coverage, _, outcomes = plot_calibration(injections, verdicts).axes
    at_68 = {line.get_label(): np.interp(0.68, *line.get_data()) for line in coverage.get_legend_handles_labels()[0]}
    assert (at_68["revised, all stars"], at_68["published, all stars"]) == pytest.approx((0.68, 0.34), abs=0.01)
    assert [bar.get_width() for bar in outcomes.patches] == pytest.approx([0.6, 0.3, 0.1])
