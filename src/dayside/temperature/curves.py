"""Brightness-temperature spectra as table rows, for plotting."""

from collections.abc import Mapping

import numpy as np

from dayside.arrays import Floats
from dayside.settings.teff import TeffMethod
from dayside.temperature.brightness import Radiances
from dayside.temperature.estimators import bin_narrow_channels, predict_spectra

type TableRow = Mapping[str, object]
"""One row of an output CSV file, by column."""

PLOTTED_UM = np.geomspace(0.4, 30, 300)


def build_curve_rows(labels: TableRow, series: str, wavelength_um: Floats, **columns: Floats) -> list[TableRow]:
    """One row for each of `wavelength_um`, with the constant cells `labels` and that element of each column."""
    return [
        {**labels, "series": series, "wavelength_um": row_um, **dict(zip(columns, values, strict=True))}
        for row_um, *values in zip(wavelength_um, *columns.values(), strict=True)
    ]


def build_spectrum_rows(labels: TableRow, radiances: Radiances, method: TeffMethod) -> list[TableRow]:
    """One data set after binning (series `measured`), and the GP's mean with its 1-sigma band (`gp`).

    A measurement's limits are those of its depth, 1 sigma either way. A depth at or below zero is 0 K.
    """
    binned, spectra = bin_narrow_channels(radiances, method), predict_spectra(radiances, method, PLOTTED_UM)
    deviates = np.array([[0], [-1], [1]])
    measured_k = binned.channels.invert_radiance((binned.value + deviates * binned.total_error).clip(0))
    curves = {
        "measured": (binned.channels.wavelength_um, measured_k),
        "gp": (PLOTTED_UM, spectra.mean_k + deviates * spectra.error_k),
    }
    return [
        row
        for series, (wavelength_um, (mean_k, lower_k, upper_k)) in curves.items()
        for row in build_curve_rows(
            labels, series, wavelength_um, temperature_k=mean_k, lower_k=lower_k, upper_k=upper_k
        )
    ]
