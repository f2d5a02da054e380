"""Community light-curve products: how to recognise each, which flux keeps a phase curve, and its own flags."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Product:
    """Column names are in lower case, as lightkurve gives them."""

    name: str
    reader: str
    """The module of `lightkurve.io` that reads it."""
    signature: tuple[str, ...]
    """Columns that together identify the product."""
    flux_column: str
    """Its errors are estimated from the scatter: the products give none, or those of another flux."""
    detrended_columns: tuple[str, ...] = ()
    """Prefixes of the flux columns whose high-pass filter removes a phase curve."""
    bad_flag_bits: Mapping[str, int] = field(default_factory=dict)
    """For each column of flags, the bits that drop a row in addition to the instrument's mask."""
    reader_options: Mapping[str, str] = field(default_factory=lambda: {"quality_bitmask": "none"})


PRODUCTS = (
    Product(
        name="QLP",
        reader="qlp",
        signature=("sap_flux", "kspsap_flux"),
        flux_column="sap_flux",
        detrended_columns=("kspsap_",),
        bad_flag_bits={"quality": 2**12},
    ),
    # QLP renamed its detrended flux and moved its flags in sector 56.
    Product(
        name="QLP",
        reader="qlp",
        signature=("sap_flux", "det_flux"),
        flux_column="sap_flux",
        detrended_columns=("det_",),
        bad_flag_bits={"quality": 2**29 | 2**30},
    ),
    Product(
        name="eleanor",
        reader="eleanor",
        signature=("raw_flux", "corr_flux", "ffiindex"),
        flux_column="corr_flux",
        bad_flag_bits={"quality": 2**17 | 2**18},
    ),
    Product(
        name="TGLC",
        reader="tglc",
        signature=("aperture_flux", "tglc_flags"),
        flux_column="aperture_flux",
        detrended_columns=("cal_",),
        bad_flag_bits={"tglc_flags": -1},
    ),
    Product(
        name="CDIPS",
        reader="cdips",
        signature=("irm1", "irq1"),
        flux_column="irm1",
        detrended_columns=("tfa", "pca"),
    ),
    Product(
        name="K2SFF",
        reader="k2sff",
        signature=("fcor", "arclength"),
        flux_column="fcor",
        bad_flag_bits={"moving": -1},
        reader_options={},
    ),
    Product(name="EVEREST", reader="everest", signature=("flux", "fraw", "cadn"), flux_column="flux"),
)


def detect_product(column_names: Collection[str]) -> Product | None:
    """The product that has these columns, if any."""
    names = {name.lower() for name in column_names}
    return next((product for product in PRODUCTS if names.issuperset(product.signature)), None)
