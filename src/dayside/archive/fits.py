"""Opening FITS files with a DaysideError for a corrupt one."""

import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from dayside.errors import DaysideError

if TYPE_CHECKING:
    from astropy.io.fits import HDUList

SIMULATED_KEYWORD = "SIMULATD"


@contextmanager
def open_fits(path: Path) -> Iterator[HDUList]:
    """Open `path`. Astropy reads lazily, so corruption can raise DaysideError anywhere inside the block."""
    from astropy.io import fits  # slow to import, and not needed for text
    from astropy.utils.exceptions import AstropyWarning

    with warnings.catch_warnings():
        warnings.filterwarnings("error", ".*(truncated|Error validating header|Unexpected extra padding)")
        try:
            # Looking for compressed images would parse every header in full.
            with fits.open(path, memmap=False, decompress_in_memory=True, disable_image_compression=True) as file:
                yield file
        except (OSError, EOFError, zlib.error, IndexError, AstropyWarning, fits.VerifyError) as error:
            raise DaysideError(f"{path} is not a whole FITS file: {str(error).splitlines()[0]}") from None
