"""The workflow's tables of real planets under every method."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from dayside.settings.teff import TeffMethod
from dayside.temperature.atlas import StellarAtlas
from dayside.temperature.catalogue import build_catalogue
from dayside.temperature.curves import TableRow
from dayside.temperature.depths import read_depth_table, read_depths
from dayside.temperature.stars import HostStars, tabulate_host_stars


def tabulate_stars(depths: Path, methods: Mapping[str, TeffMethod], model_files: Mapping[str, Path]) -> list[TableRow]:
    """The rows of host_stars.csv for the depth table `depths`. `model_files` are the atlas's, by name."""
    return tabulate_host_stars(read_depths(depths), methods.values(), HostStars(StellarAtlas(lambda: model_files)))


def tabulate_catalogue(
    depths: Path, methods: Mapping[str, TeffMethod], host_table: Path
) -> dict[str, Sequence[TableRow]]:
    """The rows of catalogue.csv and spectra.csv. A planet without a result is named in a warning."""
    catalogue = build_catalogue(read_depth_table(depths), methods, HostStars(host_table=host_table))
    catalogue.log_failures()
    return {"catalogue": catalogue.records, "spectra": catalogue.tabulate_spectra()}
