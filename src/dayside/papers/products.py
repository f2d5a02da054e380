"""The workflow's entries for the scorecard and the manuscript. Both read saved results only."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from dayside.catalog.system import slugify
from dayside.jobs.plan import RunPlan
from dayside.jobs.products import InputPath, InputResults, OutputPath, OutputTable, Product, ReportItem
from dayside.results import layout

_RULES = InputPath("config/scorecard.yaml")
_QUOTED_TABLES = (
    *("recovery", "precision", "model_errors", "single_scattering", "cloud_pressures", "edge_temperatures"),
    *("mie_species", "allowed_radii", "catalogue", "hyperparameters", "length_scales", "z_scores"),
)


def list_products(plan: RunPlan, run_paths: Sequence[str]) -> list[Product]:
    """`run_paths` are the papers' files in the default target. Whatever they omit is reported as not run."""
    config, get_path = plan.config, plan.layout.get_path
    quoted_paths = [path for path in run_paths if PurePosixPath(path).name.removesuffix(".csv") in _QUOTED_TABLES]
    quoted_paths += plan.list_fit_results()
    for name in (layout.CHOSEN_POSTERIOR, layout.VERDICTS_TABLE):
        quoted_paths += plan.list_method_paths(name, [layout.INJECTED_SLUG])
    free_omega_0_paths = plan.list_method_paths(f"{layout.FREE_OMEGA_0}/{layout.SUMMARY_TABLE}")
    paper_paths = [path for path in run_paths if path.startswith((get_path("morris2024/"), get_path("pass2019/")))]
    scorecard_path, source_directory = get_path("scorecard.csv"), plan.project_directory / "manuscript"
    json_path, tex_path = get_path("manuscript/numbers.json"), get_path("manuscript/numbers.tex")
    caption_paths = sorted((plan.project_directory / "workflow" / "report").glob("*figure[0-9][0-9].rst"))
    return [
        Product(
            "scorecard",
            "dayside.papers.scorecard:tabulate_scorecard",
            arguments={
                "results": InputResults([*quoted_paths, *free_omega_0_paths], config.results),
                "morris_path": InputPath("config/printed_morris2024.csv"),
                "pass_path": InputPath("config/printed_pass2019.csv"),
                "rules_path": _RULES,
                "depths_path": InputPath(config.teff.depths),
                "teff": config.teff,
            },
            outputs=OutputTable.from_path(scorecard_path, ReportItem("scorecard", "Scorecard", "Summary"), digits=5),
            memory_mb=2000,
        ),
        Product(
            "manuscript_numbers",
            "dayside.papers.numbers:write_numbers",
            arguments={
                "results": InputResults([*quoted_paths, scorecard_path], config.results),
                "slugs": plan.slugs,
                "main_method": config.method,
            },
            outputs={"json_path": OutputPath(json_path), "tex_path": OutputPath(tex_path)},
            memory_mb=2000,
        ),
        Product(
            "manuscript",
            "dayside.papers.manuscript:write_manuscript",
            arguments={
                "results": InputResults([*quoted_paths, *paper_paths, scorecard_path, json_path], config.results),
                "slugs": plan.slugs,
                "method": config.method,
                "is_demo": config.demo,
                "edge_slug": slugify(config.clouds.figures.edge_planet),
                "rules_path": _RULES,
                "caption_paths": InputPath(caption_paths),
                "source_path": InputPath(source_directory / "manuscript.typ"),
            },
            extra_inputs=[source_directory / "style.typ", source_directory / "references.bib"],
            outputs={
                "pdf_path": OutputPath(get_path("manuscript.pdf"), ReportItem("manuscript", "Manuscript", "Summary"))
            },
            targets=("all",),
            memory_mb=2000,
        ),
    ]
