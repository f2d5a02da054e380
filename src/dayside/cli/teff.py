"""`dayside teff`: effective temperatures as CSV on standard output."""

import argparse
import sys
from pathlib import Path

from dayside.errors import DaysideError
from dayside.project import find_project_config
from dayside.tables import write_rows
from dayside.temperature.catalogue import estimate_from_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "depths",
        type=Path,
        metavar="DEPTHS.csv",
        help="one row per measurement: pl_name, wavelength_um, depth_ppm, depth_err_ppm, pl_ratror, and "
        "st_teff with st_logg (or st_tb_k); optionally band, bandwidth_um, pl_ratdor and <parameter>_err",
    )
    parser.add_argument(
        "--method", default="revised", help="revised (the default), or published to follow Pass et al. (2019)"
    )
    parser.add_argument("--plots", type=Path, metavar="DIR", help="draw each planet's spectrum in this directory")
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings (default: config/teff.yaml in a project)")


def run(arguments: argparse.Namespace) -> None:
    project_config = find_project_config()
    config = arguments.config or (project_config and project_config.with_name("teff.yaml"))
    catalogue = estimate_from_file(arguments.depths, arguments.method, config)
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    write_rows(catalogue.records, sys.stdout, digits=5)
    if arguments.plots:
        # Slow to import, and not needed for the table.
        import pandas as pd

        from dayside.plotting.temperature import save_spectra

        save_spectra(pd.DataFrame(catalogue.tabulate_spectra()), pd.DataFrame(catalogue.records), arguments.plots)
    if catalogue.failures:
        planet_count = len(catalogue.failures) + len(catalogue.results)
        summary = f"No temperature for {len(catalogue.failures)} of {planet_count} planets:"
        raise DaysideError("\n".join([summary, *catalogue.failures]))
