"""The entries of the target `calibration`: how often intervals cover the truth of planets injected into real stars."""

from collections.abc import Mapping

from dayside.catalog.planets import find_planet
from dayside.jobs.plan import RunPlan
from dayside.jobs.products import Arguments, InputFrame, InputIndex, OutputFigure, OutputTable, Product, ReportItem
from dayside.results.layout import INJECTED_SLUG
from dayside.settings.experiments import StarSettings


def list_products(plan: RunPlan) -> list[Product]:
    return [*_list_method_products(plan), *_list_independent_products(plan)]


def _list_method_products(plan: RunPlan) -> list[Product]:
    calibration, directory = plan.config.experiments.calibration, plan.layout.get_path("calibration")
    indices, batch_size = range(calibration.injections_per_star), calibration.injections_per_job
    stars = {name: star for name, star in calibration.stars.items() if star}

    def get_batch_arguments(star: str, first: str) -> Arguments:
        return {
            **_get_star_arguments(plan, star, stars),
            # A change to another star or to the count must not repeat this batch.
            "calibration": calibration.model_copy(update={"stars": {}, "injections_per_star": 1}),
            "settings_by_method": {method: plan.get_settings(INJECTED_SLUG, method) for method in plan.config.methods},
            "indices": list(indices[int(first) :][:batch_size]),
        }

    batch_paths = [f"{directory}/parts/{star}.{first}.csv" for star in stars for first in indices[::batch_size]]
    return [
        Product(
            "calibrate_star",
            "dayside.jobs.steps.calibration:run_injections",
            arguments=get_batch_arguments,
            outputs=OutputTable(f"{directory}/parts/{{star}}.{{first}}"),
            wildcard_constraints={"first": "[0-9]+"},
            is_multithreaded=True,
            memory_mb=2000,
            runtime_minutes=120,
        ),
        Product(
            "calibration_tables",
            "dayside.jobs.steps.coverage:tabulate_calibration",
            arguments={"batches": InputFrame(batch_paths)},
            outputs={
                "injections": OutputTable(f"{directory}/injections"),
                "coverage": OutputTable(f"{directory}/coverage", digits=3),
                "verdicts": OutputTable(f"{directory}/verdicts"),
            },
        ),
        Product(
            "calibration_figure",
            "dayside.plotting.calibration:plot_calibration",
            arguments={name: InputFrame(f"{directory}/{name}.csv") for name in ("injections", "verdicts")},
            outputs=OutputFigure(f"{directory}/coverage", ReportItem("calibration", "Calibration", "Summary")),
            targets=("calibration",),
        ),
    ]


def _list_independent_products(plan: RunPlan) -> list[Product]:
    calibration = plan.config.experiments.independent_calibration
    directory, batch_size = plan.layout.get_path("calibration/independent"), calibration.injections_per_job
    indices = {"luminous": range(calibration.luminous_per_star), "dark": range(calibration.dark_per_star)}
    stars = {name: star for name, star in calibration.stars.items() if star}

    def get_batch_arguments(star: str, population: str, first: str) -> Arguments:
        return {
            **_get_star_arguments(plan, star, stars),
            "calibration": calibration.model_copy(update={"stars": {}, "luminous_per_star": 1, "dark_per_star": 1}),
            "settings": plan.get_settings(INJECTED_SLUG, calibration.method),
            "atlas_files": InputIndex(plan.get_pinned_index("ck04")),
            "population": population,
            "indices": list(indices[population][int(first) :][:batch_size]),
        }

    batch_paths = [
        f"{directory}/parts/{star}.{population}.{first}.csv"
        for star in stars
        for population in indices
        for first in indices[population][::batch_size]
    ]
    report = ReportItem("independent_calibration", "Independent calibration", "Summary")
    return [
        Product(
            "inject_independent_planets",
            "dayside.jobs.steps.calibration:run_independent_injections",
            arguments=get_batch_arguments,
            outputs=OutputTable(f"{directory}/parts/{{star}}.{{population}}.{{first}}"),
            wildcard_constraints={"population": "|".join(indices), "first": "[0-9]+"},
            memory_mb=2000,
            runtime_minutes=60,
        ),
        Product(
            "independent_calibration_tables",
            "dayside.jobs.steps.coverage:tabulate_independent_calibration",
            arguments={"batches": InputFrame(batch_paths)},
            outputs={
                "injections": OutputTable(f"{directory}/injections"),
                "summary": OutputTable(f"{directory}/summary", digits=3),
            },
        ),
        Product(
            "independent_calibration_figure",
            "dayside.plotting.calibration:plot_independent_calibration",
            arguments={"injections": InputFrame(f"{directory}/injections.csv")},
            outputs=OutputFigure(f"{directory}/coverage", report),
            targets=("calibration", "independent_calibration"),
        ),
    ]


def _get_star_arguments(plan: RunPlan, name: str, stars: Mapping[str, StarSettings]) -> Arguments:
    star = stars[name]
    return {
        "files": InputIndex(plan.get_pinned_index(star.folder)),
        "star_name": name,
        "star": star,
        "own_planet": find_planet(plan.planets, star.planet) if star.planet else None,
        "seed": plan.config.seed,
    }
