"""The workflow's entries for the targets `disort` and `clouds`."""

from collections.abc import Sequence

from dayside.catalog.system import slugify
from dayside.clouds.species import find_unique_species
from dayside.jobs.plan import RunPlan
from dayside.jobs.products import (
    Arguments,
    InputFit,
    InputFrame,
    InputIndex,
    InputResults,
    InputRows,
    OutputFigure,
    OutputTable,
    Product,
    ReportItem,
)
from dayside.model.names import MODELS, is_inhomogeneous
from dayside.papers.morris2024.products import CATEGORY, PACKAGE, define_figure
from dayside.results import layout

_CLOUD_TARGETS = ("clouds", "all")


def list_products(plan: RunPlan) -> list[Product]:
    """Raises `DaysideError` for an unknown species, so that the run stops before its fits."""
    clouds = plan.config.clouds
    find_unique_species(
        [*clouds.condensation.species, *clouds.figures.edge_species, *clouds.mie.species, *clouds.mie.optical_tables]
    )
    return [*_list_disort_products(plan), *_list_mie_products(plan), *_list_edge_products(plan)]


def _list_disort_products(plan: RunPlan) -> list[Product]:
    disort, figures, targets = plan.config.clouds.disort, plan.config.clouds.figures, ("disort", "all")
    phase_curves = _define_table(plan, "disort/phase_curves", "DISORT phase curves")
    errors = _define_table(plan, "disort/model_errors", "Error of the analytic model")
    fractions = _define_table(plan, "disort/single_scattering", "Single-scattering fraction")
    laws = OutputTable(plan.layout.get_path("disort/scattering_laws"))
    error_item = ReportItem("clouds_error_figure", "Error of the analytic model (figure)", CATEGORY)
    return [
        Product(
            "disort_comparison",
            f"{PACKAGE}.disort_comparison:tabulate_disort_comparison",
            arguments={
                "omegas": (*disort.omega, figures.disort_omega),
                "stream_count": disort.streams,
                "node_count": disort.nodes,
            },
            outputs={"phase_curves": phase_curves, "errors": errors, "single_scattering": fractions},
            targets=targets,
            runtime_minutes=20,
        ),
        Product(
            "scattering_laws",
            f"{PACKAGE}.disort_comparison:tabulate_scattering_laws",
            arguments={"asymmetries": figures.cornette_shanks_g},
            outputs=laws,
            targets=targets,
        ),
        Product(
            "disort_error_figure",
            f"{PACKAGE}.figures.scattering:plot_model_errors",
            arguments={"errors": _read_table(errors)},
            outputs=OutputFigure(errors.path, error_item),
            targets=targets,
        ),
        define_figure(
            plan, "scattering_law_figure", 2, "scattering:plot_scattering_laws", targets, laws=_read_table(laws)
        ),
        define_figure(
            plan,
            "disort_figure",
            9,
            "scattering:plot_disort_phase_curves",
            targets,
            phase_curves=_read_table(phase_curves),
            omega=figures.disort_omega,
        ),
        define_figure(
            plan,
            "single_scattering_figure",
            14,
            "scattering:plot_single_scattering",
            targets,
            fractions=_read_table(fractions),
        ),
    ]


def _list_mie_products(plan: RunPlan) -> list[Product]:
    clouds = plan.config.clouds
    targets = () if plan.config.demo else _CLOUD_TARGETS  # the optical constants are a download
    curves = _define_table(plan, "clouds/mie_curves", "Mie curves")
    return [
        Product(
            "mie_curves",
            "dayside.clouds.particle_sizes:tabulate_mie_curves",
            arguments={"settings": clouds.mie, "optical_files": InputIndex(plan.get_pinned_index("optical_constants"))},
            outputs=curves,
            targets=targets,
            memory_mb=2000,
            runtime_minutes=30,
        ),
        Product(
            "particle_sizes",
            "dayside.clouds.particle_sizes:tabulate_particle_sizes",
            arguments={
                "mie": _read_table(curves),
                "fits": InputFit(plan.list_method_paths(layout.CHOSEN_POSTERIOR)),
                "settings": clouds.sizes,
            },
            outputs={
                "species": _define_table(plan, "clouds/mie_species", "Scattering by each species", 4),
                "radii": _define_table(plan, "clouds/allowed_radii", "Allowed particle radii", 4),
            },
            targets=targets,
        ),
        define_figure(
            plan,
            "mie_figure",
            12,
            "cloud_species:plot_mie_curves",
            targets,
            mie=_read_table(curves),
            fits=InputFit(plan.list_main_posteriors()),
        ),
    ]


def _list_edge_products(plan: RunPlan) -> list[Product]:
    clouds, method = plan.config.clouds, plan.config.method
    species = (*clouds.condensation.species, *clouds.figures.edge_species)
    curves = _define_table(plan, "clouds/stability_curves", "Stability curves")
    edge_function, edge_slug = "cloud_edges:plot_featured_cloud_edges", slugify(clouds.figures.edge_planet)

    def get_edge_arguments(slugs: Sequence[str]) -> Arguments:
        models = [None, *filter(is_inhomogeneous, MODELS)]
        fit_paths = [plan.layout.get_posterior_path(slug, method, model) for slug in slugs for model in models]
        verdict_paths = [plan.layout.get_method_path(slug, method, layout.VERDICTS_TABLE) for slug in slugs]
        return {
            "results": InputResults([*fit_paths, *verdict_paths], plan.config.results),
            "verdicts": InputRows(verdict_paths),
            "preferred_slug": edge_slug,
            "stability": _read_table(curves),
            "species": clouds.figures.edge_species,
        }

    candidate_slugs = [edge_slug] if edge_slug in plan.slugs else plan.slugs
    return [
        Product(
            "stability_curves",
            "dayside.clouds.condensation:tabulate_stability_curves",
            arguments={"settings": clouds.condensation.model_copy(update={"species": species})},
            outputs=curves,
            targets=_CLOUD_TARGETS,
        ),
        define_figure(
            plan,
            "stability_figure",
            8,
            "cloud_species:plot_stability_curves",
            _CLOUD_TARGETS,
            stability=_read_table(curves),
        ),
        Product(
            "cloud_edges",
            "dayside.clouds.edges:tabulate_cloud_edges",
            arguments={
                "fits": InputFit(plan.list_method_paths(layout.CHOSEN_POSTERIOR)),
                "stability": _read_table(curves),
            },
            outputs={
                "temperatures": _define_table(plan, "clouds/edge_temperatures", "Temperatures at the cloud edges", 4),
                "pressures": _define_table(plan, "clouds/cloud_pressures", "Cloud pressures", 4),
                "tracks": _define_table(plan, "clouds/edge_tracks", "Predicted cloud edges", 4),
            },
            targets=_CLOUD_TARGETS,
        ),
        define_figure(
            plan, "cloud_edge_figure", 13, edge_function, _CLOUD_TARGETS, **get_edge_arguments(candidate_slugs)
        ),
        Product(
            "planet_cloud_edge_figure",
            f"{PACKAGE}.figures.{edge_function}",
            arguments=lambda slug: get_edge_arguments([slug]),
            outputs=OutputFigure(
                plan.layout.get_path("clouds/edges/{slug}"), ReportItem("figure13", "Cloud edges of {slug}", CATEGORY)
            ),
            targets=_CLOUD_TARGETS,
            target_wildcards=[{"slug": slug} for slug in plan.slugs],
        ),
    ]


def _define_table(plan: RunPlan, stem: str, label: str, digits: int = 7) -> OutputTable:
    caption = f"clouds_{stem.partition('/')[2]}"
    return OutputTable(plan.layout.get_path(stem), ReportItem(caption, label, CATEGORY), digits)


def _read_table(table: OutputTable) -> InputFrame:
    return InputFrame(table.list_paths()[0])
