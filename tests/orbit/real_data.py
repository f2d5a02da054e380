"""The real systems that the transit fit is checked on, from the directory of real data."""

import csv
from pathlib import Path

from orbit.light_curves import load_dataset

from dayside.catalog.planets import find_system, read_planets
from dayside.tables import write_rows

REFERENCE_DIRECTORY = Path(__file__).parents[1] / "reference"


def load_tess_planet(mirror, slug):
    """The dataset and system of one untouched archive row."""
    table = read_planets(REFERENCE_DIRECTORY / "tess_sample.csv")
    system = find_system(table, table[slug])
    return load_dataset(sorted(mirror.glob(system.planet.photometry)), system), system


def load_kepler_11_planet(mirror, directory, letter):
    """The dataset and system of one planet, with all six in a table that is written to `directory`."""
    with next(mirror.glob("catalogues/cumulative*")).open() as file:
        records = list(csv.DictReader(line for line in file if line.startswith(("kepid", "6541920,"))))
    names = {"pl_name": "kepler_name", "kic": "kepid", "pl_orbper": "koi_period", "pl_orbpererr1": "koi_period_err1",
             "pl_trandur": "koi_duration", "pl_imppar": "koi_impact", "pl_rade": "koi_prad", "pl_orbsmax": "koi_sma",
             "st_teff": "koi_steff", "st_mass": "koi_smass", "st_rad": "koi_srad"}  # fmt: skip
    rows = [
        {column: record[name] for column, name in names.items()}
        | {"pl_tranmid": 2454833 + float(record["koi_time0bk"])}
        for record in records
    ]
    write_rows(rows, directory / "planets.csv", 13)
    table = read_planets(directory / "planets.csv")
    system = find_system(table, table[f"kepler-11{letter}"])
    return load_dataset(sorted(mirror.glob("photometry/kepler-11/*")), system, "kepler"), system
