"""CPU time and memory to read and prepare a light curve, each in a fresh process with its imports.

The IPAC case is TrES-2's real photometry, and needs the mirror. The rest is simulated, with basis-vector files of
MAST's size and layout.
"""

import json
import os
import tempfile
from dataclasses import asdict
from pathlib import Path

import numpy as np
from astropy.io import fits
from measuring import run_process

from dayside.catalog.planets import read_planets
from dayside.photometry.simulate import write_basis_vectors, write_light_curves
from dayside.project import TEMPLATE_DIRECTORY
from dayside.settings.config import load_config, resolve_settings

JOB = """
import json, sys
from dayside.photometry.prepare import prepare_dataset
from dayside.photometry.sources import read_photometry
from dayside.catalog.system import Planet, System
from dayside.settings.fit import PhotometrySettings
files, planet, settings, has_transits = json.loads(sys.argv[1])
planet = Planet(**planet)
prepare_dataset(read_photometry(files, planet), System(planet), PhotometrySettings.parse(settings), has_transits)
"""


def fill_channels(path: Path) -> Path:
    """Repeat a simulated file's one channel 84 times."""
    with fits.open(path) as file:
        header, span = file[1].header, file[1].fileinfo()
    content = path.read_bytes()
    with path.open("wb") as file:
        file.write(content[: span["hdrLoc"]])
        for module in sorted(set(range(2, 25)) - {5, 21}):
            for output in range(1, 5):
                header["EXTNAME"] = f"MODOUT_{module}_{output}"
                file.write(header.tostring().encode() + content[span["datLoc"] :])
    return path


def measure_cases(directory: Path) -> dict[str, float]:
    planets, config = read_planets(TEMPLATE_DIRECTORY / "config/planets.csv"), load_config()
    curves = list(write_light_curves(directory, planets["hat-p-7b"], None, "homogeneous-iso", range(18), 0).values())
    vectors = [fill_channels(path) for path in write_basis_vectors(directory, range(18)).values()]
    time_bkjd, noise = 170 + np.arange(550_000) / 1468, np.random.default_rng(0).normal(1e6, 140, 550_000)
    np.savetxt(directory / "short.csv", np.c_[time_bkjd, noise, np.full_like(noise, 140)], "%.8f,%.3f,%.3f")
    cases = {
        "four_years_pdcsap": (curves, "hat-p-7b", "revised"),
        "four_years_sap_with_vectors": (curves + vectors, "hat-p-7b", "published"),
        "550000_rows_of_csv": ([directory / "short.csv"], "hat-p-7b", "revised"),
    }
    if mirror := os.environ.get("DAYSIDE_MIRROR"):
        cases["four_years_ipac"] = (list(Path(mirror).glob("photometry/tres-2/*.tbl")), "tres-2b", "revised")
    figures = {}
    for name, (files, slug, method) in cases.items():
        planet, settings = resolve_settings(config, planets[slug], method)
        job = json.dumps([list(map(str, files)), asdict(planet), settings.photometry.model_dump(), slug == "tres-2b"])
        figures |= sorted(run_process("-c", JOB, job) for _ in range(3))[1].label_figures(name)
    return figures


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as directory:
        return measure_cases(Path(directory))
