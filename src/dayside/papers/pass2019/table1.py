"""Table 1: the paper's printed temperatures beside ours."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from dayside.papers.pagination import paginate_table
from dayside.report.cells import DASH, Heading, Section, Table, format_label, format_text
from dayside.temperature.curves import TableRow
from dayside.temperature.depths import PlanetDepths, read_depths

BAND_LABELS = {"wfc3": "WFC3", "irac1": "IRAC 1", "irac2": "IRAC 2"}


def select_printed_temperatures(printed: pd.DataFrame) -> pd.DataFrame:
    """`teff_k` and `teff_err_k` by planet, from the rows of printed_pass2019.csv."""
    rows = printed[(printed.source == "table1") & (printed.quantity == "teff_k")].set_index("pl_name")
    return pd.DataFrame({"teff_k": rows.value, "teff_err_k": rows.error_upper})


def tabulate_table1(depths: Path, catalogue: pd.DataFrame, printed: pd.DataFrame) -> list[TableRow]:
    """`build_table1_rows` for the depth table at `depths`."""
    return build_table1_rows(read_depths(depths), catalogue, printed)


def build_table1_rows(
    planets: Sequence[PlanetDepths], catalogue: pd.DataFrame, printed: pd.DataFrame
) -> list[TableRow]:
    """The corrected depths, and temperatures to the nearest kelvin. A missing temperature is an empty cell."""
    sources = {"printed": select_printed_temperatures(printed)}
    sources |= {str(name): rows.set_index("pl_name") for name, rows in catalogue.groupby("method", sort=False)}
    table: list[TableRow] = []
    for planet in planets:
        cells: dict[str, object] = {"pl_name": planet.name}
        for band in BAND_LABELS:
            depths = (f"{row.depth_ppm:g} ± {row.depth_err_ppm:g}" for row in planet.rows if row.band == band)
            cells[f"{band}_ppm"] = ", ".join(depths)
        for name, source in sources.items():
            has_planet = planet.name in source.index
            for column, suffix in (("teff_k", "k"), ("teff_err_k", "err_k")):
                cells[f"{name}_{suffix}"] = round(source.loc[planet.name, column]) if has_planet else None
        table.append(cells)
    return table


def layout_table1(rows: Sequence[Mapping[str, str]]) -> list[Table]:
    """The rows of table1.csv, as text, in parts that fit a page."""
    sources = [column.removesuffix("_err_k") for column in rows[0] if column.endswith("_err_k")]
    lines = []
    for row in rows:
        depths = (row[f"{band}_ppm"] for band in BAND_LABELS)
        temperatures = (row[f"{name}_k"] and f"{row[f'{name}_k']} ± {row[f'{name}_err_k']}" for name in sources)
        lines.append([format_text(text or DASH) for text in (row["pl_name"], *depths, *temperatures)])
    groups = [
        Heading(format_text("Eclipse depth [ppm]"), len(BAND_LABELS)),
        Heading(format_label(r"$T_\mathrm{eff}$ [K]"), len(sources)),
    ]
    names = [Heading(format_text(name)) for name in ("Planet", *BAND_LABELS.values(), *sources)]
    return paginate_table(
        Table(
            format_text("Eclipse depths and dayside effective temperatures."),
            ["left", *["center"] * (len(BAND_LABELS) + len(sources))],
            [[Heading(()), *groups], names],
            [Section(lines)],
            [format_text("The printed temperatures are those of Pass et al. (2019).")],
        )
    )
