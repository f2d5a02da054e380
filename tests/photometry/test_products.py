"""The missions' and the community's light-curve products."""

import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from astropy.io import fits
from astropy.table import Table
from trapezoids import compute_trapezoid, simulate_sector

from dayside.catalog.system import Planet
from dayside.errors import DaysideError
from dayside.photometry.sources import read_photometry

WASP_19 = Planet("WASP-19 b", 0.78883852, 2456402.7128, 1.607, 0.1441, 3.533, 0.663, 1.154, 5616, 0.965, 1.006)


def write_product(path, header, columns):
    table = fits.BinTableHDU(Table(columns))
    fits.HDUList([fits.PrimaryHDU(header=fits.Header(header)), table]).writeto(path)
    return path


def test_every_real_light_curve_is_read(mirror):
    patterns = ("photometry/**/*", "light_curves/*/tess/*", "light_curves/*/other_pipelines/*", "light_curves/*/*.fits")
    paths = [
        path for pattern in patterns for path in mirror.glob(pattern) if path.is_file() and "lcbv" not in path.name
    ]
    assert len(paths) > 80
    for path in paths:
        is_tess = "tess" in str(path.relative_to(mirror)).lower() or path.suffix == ".dat"
        photometry = read_photometry([path], mission="tess" if is_tess else "kepler")
        assert (
            sum(np.isfinite(segment.flux).sum() for segment in photometry.segments) > 0.4 * photometry.input_row_count
        )
        if ".fits" in path.name:
            assert photometry.input_row_count == fits.getval(path, "NAXIS2", 1), path


@pytest.mark.parametrize(
    ("pattern", "flux_column", "flag_column", "bad_bits", "star_id"),
    [
        ("*qlp*", "SAP_FLUX", "QUALITY", 4096, 35516889),
        ("*eleanor*", "CORR_FLUX", "QUALITY", 2**17 + 2**18, 35516889),
        ("*tglc*", "aperture_flux", "TGLC_flags", 1, 218795833),
        ("*k2sff*", "FCOR", "MOVING", 1, 201367065),
    ],
)
def test_product_has_its_flux_flags_and_star(mirror, pattern, flux_column, flag_column, bad_bits, star_id):
    (path,) = (mirror / "light_curves").rglob(pattern)
    (segment,), data = read_photometry([path]).segments, fits.getdata(path, 1)
    rows = np.searchsorted(data.field(0) + segment.mission.time_zero_bjd, segment.time_bjd - 1e-6)
    np.testing.assert_allclose(segment.flux, data[flux_column][rows], rtol=1e-6)
    is_flagged = data[flag_column].astype(int) & bad_bits != 0
    assert is_flagged.any()
    assert not is_flagged[rows].any()
    assert segment.star_id == star_id


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("pattern", ["*tglc*", "*cdips*", "*qlp*"])
def test_product_object_matches_its_file(mirror, lightkurve, pattern):
    (path,) = (mirror / "light_curves").rglob(pattern)
    (expected,), (actual,) = (read_photometry([source]).segments for source in (path, lightkurve.read(path)))
    np.testing.assert_allclose([actual.time_bjd, actual.flux], [expected.time_bjd, expected.flux], rtol=1e-12)


def test_cdips_magnitudes_match_its_counts(mirror):
    (path,) = (mirror / "light_curves").rglob("*cdips*")
    (segment,), data = read_photometry([path]).segments, fits.getdata(path, 1)
    np.testing.assert_allclose(segment.time_bjd, data["TMID_BJD"], rtol=0, atol=1e-8)
    np.testing.assert_allclose(segment.flux, data["IFL1"] / np.median(data["IFL1"]), atol=2e-5)


def test_pipelines_agree_on_eclipse_depth(mirror, prepare):
    depths = []
    for pattern in ("tess/*s0009*", "*/*tess-spoc*", "*/*qlp*"):
        dataset = prepare((mirror / "light_curves/wasp-19").glob(pattern), WASP_19).select_kept()
        orbit, phase = np.divmod((dataset.time_bjd - WASP_19.pl_tranmid) / WASP_19.pl_orbper, 1)
        # An eclipse, a phase curve, and a line for each orbit that follows the starspots.
        offsets = orbit[:, None] == np.unique(orbit)
        eclipse = -compute_trapezoid(dataset.time_bjd, WASP_19, 0.5)
        design = np.column_stack([eclipse, np.cos(2 * np.pi * phase), offsets, offsets * phase[:, None]])
        coefficients = np.linalg.lstsq(design, dataset.flux_ppm)[0]
        variance = np.sum((dataset.flux_ppm - design @ coefficients) ** 2) / np.subtract(*design.shape)
        depths.append((coefficients[0], np.sqrt(variance * np.linalg.pinv(design.T @ design)[0, 0])))
    for (depth, error), (other_depth, other_error) in combinations(depths, 2):
        assert abs(depth - other_depth) < 2 * np.hypot(error, other_error)
        assert max(error, other_error) < 150


def test_eleanor_file_of_another_star_is_refused(tmp_path, tess_planet):
    time, flux = simulate_sector(tess_planet, 5, 1800, start_bjd=2459010)
    columns = {"TIME": time - 2457000, "RAW_FLUX": flux, "CORR_FLUX": flux, "FLUX_ERR": 3e-4 * flux}
    columns |= {"QUALITY": np.zeros(time.size, dtype=int), "FFIINDEX": np.arange(time.size)}
    path = write_product(tmp_path / "a.fits", {"TELESCOP": "TESS", "TICID": None, "TIC_ID": 900000002}, columns)
    with pytest.raises(DaysideError, match=r"TIC 900000002 .* different star"):
        read_photometry([path], tess_planet)


def test_everest_and_recent_qlp_layouts_are_read(tmp_path, tess_planet):
    time, flux = simulate_sector(tess_planet, 5, 1800, start_bjd=2457000)
    quality = np.where(np.arange(time.size) < 7, 1, 0)
    everest = {
        "TIME": time - 2454833,
        "FLUX": flux,
        "FRAW": flux[::-1],
        "CADN": np.arange(time.size),
        "QUALITY": 32 * quality,
    }
    qlp = {
        "TIME": time - 2454000,
        "SAP_FLUX": flux,
        "DET_FLUX": flux[::-1],
        "DET_FLUX_ERR": flux,
        "QUALITY": quality << 30,
    }
    for name, header, columns in [
        ("EVEREST FLUX", {"TELESCOP": "Kepler", "CAMPAIGN": 3}, everest),
        ("QLP SAP_FLUX", {"TELESCOP": "TESS", "SECTOR": 62}, qlp),
    ]:
        (segment,) = read_photometry([write_product(tmp_path / f"{name}.fits", header, columns)]).segments
        assert segment.flux_kind == name
        np.testing.assert_array_equal(segment.flux, flux[7:])


def test_mission_files_and_text_do_not_import_lightkurve(find_files):
    code = """import sys
from dayside.photometry.sources import read_photometry
read_photometry(sys.argv[1:], mission="kepler")
sys.exit("lightkurve" in sys.modules)"""
    paths = find_files("hat-p-7/long/*") + find_files("tres-2/LongQ1.tbl")
    assert subprocess.run([sys.executable, "-c", code, *paths], check=False).returncode == 0
