"""The workflow's entries for the tables of Morris et al. 2024, its figures of the planets, and its injections."""

from dayside.jobs.plan import RunPlan
from dayside.jobs.products import (
    InputFit,
    InputFrame,
    InputIndex,
    InputRows,
    OutputFigure,
    OutputTable,
    Product,
    ReportItem,
)
from dayside.results import layout
from dayside.results.layout import INJECTED_SLUG

PACKAGE = "dayside.papers.morris2024"
CATEGORY = "Morris et al. 2024"
_TARGETS = ("morris", "all")


def list_products(plan: RunPlan) -> list[Product]:
    return [*_list_tables(plan), *_list_planet_figures(plan), *_list_injection_products(plan)]


def define_figure(
    plan: RunPlan, rule: str, number: int, function: str, targets: tuple[str, ...], **arguments: object
) -> Product:
    """The paper's Figure `number`, drawn by `function`, which is "module:name" within `figures`."""
    name = f"figure{number:02d}"
    output = OutputFigure(plan.layout.get_path("morris2024", name), ReportItem(name, f"Figure {number}", CATEGORY))
    return Product(rule, f"{PACKAGE}.figures.{function}", arguments=arguments, outputs=output, targets=targets)


def _list_tables(plan: RunPlan) -> list[Product]:
    def define_table(number: int, module: str, tabulate: str, layout_function: str, **arguments: object) -> Product:
        name, prefix = f"table{number}", f"{PACKAGE}.tables.{module}:"
        item = ReportItem(name, f"Table {number}", CATEGORY)
        output = OutputTable(plan.layout.get_path("morris2024", name), item, latex=prefix + layout_function)
        return Product(f"morris_{name}", prefix + tabulate, arguments=arguments, outputs=output, targets=_TARGETS)

    def read_each(name: str) -> InputRows:
        return InputRows(plan.list_method_paths(name))

    settings = {
        method: {
            plan.planets[slug].pl_name: plan.get_settings(slug, method)
            for slug in plan.slugs
            if method in plan.list_methods(slug)
        }
        for method in plan.config.methods
    }
    kepler_7b = [slug for slug in plan.slugs if slug == "kepler-7b"]
    kepler_7b_names = layout.CHOSEN_POSTERIOR, f"{layout.FREE_OMEGA_0}/{layout.POSTERIOR}"
    return [
        define_table(1, "priors", "tabulate_priors", "layout_priors", settings=settings),
        define_table(
            2,
            "results",
            "tabulate_results",
            "layout_results",
            fits=InputFit(plan.list_method_paths(layout.CHOSEN_POSTERIOR)),
            verdicts=read_each(layout.VERDICTS_TABLE),
        ),
        define_table(
            3,
            "years",
            "tabulate_years",
            "layout_years",
            models=read_each(layout.MODELS_TABLE),
            years=read_each(layout.YEARS_TABLE),
            constancy=read_each(layout.CONSTANCY_TABLE),
        ),
        define_table(4, "symbols", "read_symbols", "layout_symbols"),
        define_table(
            5,
            "literature",
            "tabulate_albedo_comparison",
            "layout_albedo_comparison",
            literature=InputRows("config/kepler-7b_literature.csv"),
            fits=InputFit([path for name in kepler_7b_names for path in plan.list_method_paths(name, kepler_7b)]),
        ),
    ]


def _list_planet_figures(plan: RunPlan) -> list[Product]:
    def define(number: int, function: str, **arguments: object) -> Product:
        return define_figure(plan, f"morris_figure{number:02d}", number, function, _TARGETS, **arguments)

    fits = InputFit(plan.list_main_posteriors())
    results, years = (InputRows(plan.layout.get_path(f"morris2024/table{number}.csv")) for number in (2, 3))
    catalogue_files = InputIndex(None if plan.config.demo else plan.get_pinned_index("catalogues"))
    return [
        define(
            1, "sample:plot_sample", planets=list(map(plan.get_planet, plan.slugs)), catalogue_files=catalogue_files
        ),
        define(4, "phase_curves:plot_phase_curves", fits=fits),
        define(5, "time_series:plot_time_series", fits=fits),
        define(6, "maps:plot_maps", fits=fits),
        define(7, "sample:plot_albedo_against_temperature", fits=fits, results=results),
        define(10, "variability:plot_yearly_albedos", years=years, results=results, method=plan.config.method),
        define(11, "albedo_posteriors:plot_omega_posteriors", fits=fits),
    ]


def _list_injection_products(plan: RunPlan) -> list[Product]:
    experiments, get_path = plan.config.experiments, plan.layout.get_path
    methods, model = plan.list_methods(INJECTED_SLUG), experiments.injection.model
    fit_paths = {method: plan.layout.get_posterior_path(INJECTED_SLUG, method, model) for method in methods}
    recovery_path, battery_path = get_path("injection/recovery.csv"), get_path("battery/fits.csv")
    return [
        Product(
            "injection_recovery",
            f"{PACKAGE}.recovery:tabulate_recoveries",
            arguments={
                "fits": InputFit(list(fit_paths.values())),
                "truth": experiments.injection.truth,
                "planets": {method: plan.get_planet(INJECTED_SLUG, method) for method in methods},
            },
            outputs=OutputTable.from_path(
                recovery_path, ReportItem("injection_recovery", "Injection-recovery", CATEGORY)
            ),
            targets=("injection", "all"),
        ),
        define_figure(
            plan,
            "injection_figure",
            3,
            "injection:plot_injection_recovery",
            ("injection", "all"),
            fit=InputFit(fit_paths[plan.config.method]),
            recovery=InputRows(recovery_path),
        ),
        Product(
            "battery",
            f"{PACKAGE}.battery:tabulate_battery",
            arguments={"settings": experiments.battery, "seed": plan.config.seed},
            outputs={
                "fits": OutputTable.from_path(battery_path),
                "precision": OutputTable(get_path("battery/precision")),
            },
            targets=("all",),
        ),
        define_figure(plan, "battery_figure", 15, "battery:plot_battery", ("all",), fits=InputFrame(battery_path)),
    ]
