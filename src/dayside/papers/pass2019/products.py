"""The workflow's entries for the `teff` target. The demo omits those that need downloads."""

from collections.abc import Mapping

from dayside.jobs.plan import RunPlan
from dayside.jobs.products import (
    InputFrame,
    InputIndex,
    InputPath,
    OutputDirectory,
    OutputFigure,
    OutputTable,
    Product,
    ReportItem,
)

CATEGORY = "Pass et al. 2019"
PRINTED = InputFrame("config/printed_pass2019.csv")
TARGETS = ("teff", "all")
_PACKAGE = "dayside.papers.pass2019"


def list_products(plan: RunPlan) -> list[Product]:
    return [*_list_catalogue_products(plan), *_list_experiment_products(plan), *_list_experiment_figures(plan)]


def _list_catalogue_products(plan: RunPlan) -> list[Product]:
    methods, depths = plan.config.teff.methods, InputPath(plan.config.teff.depths)
    catalogue = _define_input(plan, "catalogue")
    return [
        Product(
            "teff_host_stars",
            "dayside.temperature.tabulation:tabulate_stars",
            arguments={"depths": depths, "methods": methods, "model_files": InputIndex(plan.get_pinned_index("ck04"))},
            outputs=_define_tables(plan, host_stars=7),
        ),
        Product(
            "teff_catalogue",
            "dayside.temperature.tabulation:tabulate_catalogue",
            arguments={"depths": depths, "methods": methods, "host_table": _get_host_table(plan)},
            outputs=_define_tables(plan, catalogue=7, spectra=5),
            targets=TARGETS,
            memory_mb=2000,
        ),
        Product(
            "teff_spectra",
            "dayside.plotting.temperature:save_spectra",
            arguments={"spectra": _define_input(plan, "spectra"), "catalogue": catalogue},
            outputs={
                "output_directory": OutputDirectory(
                    plan.layout.get_path("teff/spectra"),
                    ReportItem("teff_spectra", "Spectrum", CATEGORY, "Spectra", {"planet": "{planet}"}),
                    report_pattern="{planet}.png",
                )
            },
            targets=TARGETS,
        ),
        Product(
            "teff_table1",
            f"{_PACKAGE}.table1:tabulate_table1",
            arguments={"depths": depths, "catalogue": catalogue, "printed": PRINTED},
            outputs=OutputTable(
                plan.layout.get_path("pass2019/table1"),
                ReportItem("teff_table1", "Table 1", CATEGORY),
                latex=f"{_PACKAGE}.table1:layout_table1",
            ),
            targets=TARGETS,
        ),
        _define_figure(plan, 6, "irradiation:plot_against_irradiation", TARGETS, catalogue=catalogue, printed=PRINTED),
    ]


def _list_experiment_products(plan: RunPlan) -> list[Product]:
    settings, targets = plan.config.teff, () if plan.config.demo else TARGETS
    common = {"methods": settings.methods, "seed": plan.config.seed}
    survey = common | {
        "spectrum_files": InputIndex(plan.get_pinned_index("model_spectra")),
        "simulation": settings.simulation,
    }
    training = {
        "water_files": InputIndex(plan.get_pinned_index("water")),
        "catalogue_files": InputIndex(plan.get_pinned_index("catalogues")),
        "model_files": InputIndex(plan.get_pinned_index("ck04")),
        "water": settings.water,
        "variance": settings.variance,
    }
    sampling = {
        "depths": InputPath(settings.depths),
        "host_table": _get_host_table(plan),
        "sampling": settings.sampling,
    }
    return [
        Product(
            "teff_training",
            f"{_PACKAGE}.training:train_hyperparameters",
            arguments=common | training,
            outputs=_define_tables(plan, hyperparameters=4, length_scales=7, water_fits=7),
            targets=targets,
        ),
        Product(
            "teff_simulation",
            f"{_PACKAGE}.scores:tabulate_simulation",
            arguments=survey | {"example": settings.example},
            outputs=_define_tables(plan, z_scores=5, histograms=4, example=5, blackbodies=7),
            targets=targets,
            runtime_minutes=20,
        ),
        Product(
            "teff_checks",
            f"{_PACKAGE}.checks:tabulate_sensitivity",
            arguments=survey | {"checks": settings.checks},
            outputs=_define_tables(plan, checks=5),
            targets=targets,
        ),
        Product(
            "teff_sampling",
            f"{_PACKAGE}.checks:tabulate_sampling",
            arguments=survey | sampling,
            outputs=_define_tables(plan, sampling=6),
            targets=targets,
            runtime_minutes=30,
        ),
    ]


def _list_experiment_figures(plan: RunPlan) -> list[Product]:
    targets = () if plan.config.demo else TARGETS
    recovery = {"histograms": _define_input(plan, "histograms"), "scores": _define_input(plan, "z_scores")}
    scan = _define_input(plan, "length_scales")
    return [
        _define_figure(plan, 1, "training:plot_length_scales", targets, scan=scan, printed=PRINTED),
        _define_figure(plan, 2, "training:plot_water_fits", targets, fits=_define_input(plan, "water_fits")),
        _define_figure(plan, 3, "simulation:plot_recovery", targets, bands="wfc3+irac", **recovery),
        _define_figure(plan, 4, "simulation:plot_example", targets, rows=_define_input(plan, "example")),
        _define_figure(plan, 5, "simulation:plot_recovery", targets, bands="irac", **recovery),
    ]


def _get_host_table(plan: RunPlan) -> InputPath:
    return InputPath(plan.config.teff.host_stars if plan.config.demo else plan.layout.get_path("teff/host_stars.csv"))


def _define_input(plan: RunPlan, name: str) -> InputFrame:
    return InputFrame(plan.layout.get_path(f"teff/{name}.csv"))


def _define_tables(plan: RunPlan, **digits_by_name: int) -> Mapping[str, OutputTable]:
    return {
        name: OutputTable(plan.layout.get_path("teff", name), digits=digits) for name, digits in digits_by_name.items()
    }


def _define_figure(plan: RunPlan, number: int, function: str, targets: tuple[str, ...], **arguments: object) -> Product:
    rule = f"teff_figure{number:02d}"
    output = OutputFigure(
        plan.layout.get_path(f"pass2019/figure{number:02d}"), ReportItem(rule, f"Figure {number}", CATEGORY)
    )
    return Product(rule, f"{_PACKAGE}.figures.{function}", arguments=arguments, outputs=output, targets=targets)
