"""Basis vectors, crowding, and the simulator that stands in for the files that are not at hand."""

from dataclasses import replace

import numpy as np
import pytest
from astropy.io import fits
from trapezoids import compute_trapezoid, measure_depth_ppm

from dayside.catalog.system import System
from dayside.errors import DaysideError
from dayside.instruments import KEPLER_QUARTERS_BKJD
from dayside.model.phase_curve import PhaseCurveModel
from dayside.photometry.basis_vectors import read_basis_vectors
from dayside.photometry.injection import inject_planet, modulate_flux, remove_transits
from dayside.photometry.prepare import prepare_dataset
from dayside.photometry.simulate import StarNoise, write_basis_vectors, write_light_curves
from dayside.photometry.sources import read_photometry
from dayside.physics.exposure import FINE_PHASES
from dayside.settings.config import load_config, resolve_settings
from dayside.settings.fit import PhotometrySettings

QUIET = StarNoise(red_ppm=0, granulation_ppm=0, rotation_ppm=0, outlier_fraction=0)
MODEL = "homogeneous-iso"
TRUTH = {"omega": 0.6, "c11": 0.1}


@pytest.fixture
def planet(planets):
    """So bright that one quarter measures the eclipse to half a ppm."""
    return replace(planets["hat-p-7b"], sy_kepmag=6.0)


@pytest.fixture
def simulate(tmp_path, planet):
    def write(quarters, truth=TRUTH, planet=planet, noise=QUIET, seed=1, **options):
        curves = write_light_curves(tmp_path, planet, truth, MODEL, quarters, seed, noise, **options)
        return [*curves.values(), *write_basis_vectors(tmp_path, quarters).values()]

    return write


@pytest.mark.parametrize("masked", [False, True])
def test_detrending_matches_lightkurve_on_real_data(find_files, planets, prepare, lightkurve, masked):
    (path,), (vectors,) = find_files("hat-p-7/long/*"), find_files("cbv/*")
    ours = prepare([path, vectors], planets["hat-p-7b"], "published", mask_transits_in_detrending=masked)

    curve = lightkurve.read(path, flux_column="sap_flux")
    corrector = lightkurve.correctors.CBVCorrector(curve, cbv_dir=str(vectors.parent))
    outside = ours.status != 1
    theirs = corrector.correct_gaussian_prior(
        cbv_type=["SingleScale"], cbv_indices=[np.arange(1, 9)], alpha=1e-4, cadence_mask=outside if masked else None
    )
    flux = np.asarray(theirs.flux.value, dtype=float)
    assert ours.provenance["flux"] == "SAP"
    assert np.abs(ours.flux_ppm - 1e6 * (flux / np.median(flux[outside]) - 1)).max() < 0.1


def test_read_basis_vectors_finds_real_channels(find_files):
    (path,) = find_files("cbv/*")
    with fits.open(path) as file:
        for table in (file[1], file[13], file[73], file[84]):
            basis = read_basis_vectors(path, (table.header["MODULE"], table.header["OUTPUT"]), 2)
            np.testing.assert_array_equal(basis.vectors[:, 1], table.data["VECTOR_2"])
    assert read_basis_vectors(path, (5, 1), 2) is None


def test_cadences_without_vectors_are_dropped_and_counted(simulate, planet, prepare):
    curve_file, vector_file = simulate([3])
    whole = prepare([curve_file, vector_file], planet, flux="sap")
    with fits.open(vector_file, mode="update") as file:
        file[1].data = file[1].data[np.delete(np.arange(len(file[1].data)), [5, 6, 900])]
    incomplete = prepare([curve_file, vector_file], planet, flux="sap")
    assert incomplete.provenance["segments"][0]["without_basis_vectors"] == 3
    assert incomplete.time_bjd.size == whole.time_bjd.size - 3
    assert np.std(incomplete.flux_ppm - whole.flux_ppm[np.isin(whole.time_bjd, incomplete.time_bjd)]) < 1


def test_basis_vectors_are_matched_by_header_quarter(simulate, planet, prepare):
    _, fifth, third_vectors, fifth_vectors = simulate([3, 5])
    for vectors in (lambda: third_vectors, lambda: third_vectors.replace(fifth_vectors)):
        with pytest.raises(DaysideError, match=r"from quarter 5.*only for quarter 3"):
            prepare([fifth, vectors()], planet, "published")


def test_vectors_are_refused_for_short_cadence(find_files, planets, prepare):
    with pytest.raises(DaysideError, match="long-cadence"):
        prepare([find_files("hat-p-7/short/*")[0], *find_files("cbv/*")], planets["hat-p-7b"], "published")


def test_method_selects_flux(simulate, planet, prepare):
    files = simulate([1])
    assert prepare(files, planet, "published").provenance["flux"] == "SAP"
    assert prepare(files[:1], planet, "published").provenance["flux"] == "PDCSAP"
    assert prepare(files, planet, "revised").provenance["flux"] == "PDCSAP"


@pytest.mark.parametrize("flux", ["sap", "pdcsap"])
@pytest.mark.parametrize("dilution", [None, 1.913])
def test_each_quarter_has_its_own_crowding(simulate, planet, prepare, flux, dilution):
    planet = replace(planet, dilution=dilution)
    files = simulate([4, 5], None, planet, crowding_by_season=(0.95, 0.80))
    for path, crowdsap in zip(files, (0.95, 0.80), strict=False):
        # The neighbours' light is a fraction 1 - host_fraction of SAP, and PDC has taken out 1 - crowdsap of it.
        host_fraction = 1 / dilution if dilution else crowdsap
        with fits.open(path, mode="update") as file:
            data = file[1].data
            lost = (
                100e-6
                * host_fraction
                * np.nanmedian(data["SAP_FLUX"])
                * compute_trapezoid(data["TIME"] + 2454833, planet, 0.5)
            )
            data["SAP_FLUX"] -= lost
            data["PDCSAP_FLUX"] -= lost
    curve = prepare(files, planet, has_transits=False, flux=flux)
    for index in (0, 1):
        assert measure_depth_ppm(curve.select(curve.segment == index), planet) == pytest.approx(100, abs=2.5)


def test_simulated_files_have_expected_eclipse_and_flag(simulate, planet, prepare):
    files = simulate([3])
    depth_ppm = PhaseCurveModel(planet, "kepler", MODEL).compute_true_values(TRUTH)["eclipse_depth_ppm"]
    curve = prepare(files, planet, flux="sap")
    assert all(fits.getval(path, "SIMULATD") for path in files)
    assert curve.simulated
    # Beside the eclipse the planet is a few per cent past full.
    assert 0.9 * depth_ppm < measure_depth_ppm(curve, planet) < depth_ppm
    same, other = files[0].read_bytes(), simulate([3], seed=2)[0].read_bytes()
    assert simulate([3])[0].read_bytes() == same != other


def test_detrending_removes_the_simulated_systematics(simulate, planet, prepare):
    files = simulate([3], None)
    raw = fits.getdata(files[0])["SAP_FLUX"]
    curve = prepare(files, planet, "published", has_transits=False).select_kept()
    assert 1e6 * np.nanstd(raw / np.nanmedian(raw)) > 300
    assert np.std(curve.flux_ppm / curve.error_ppm) == pytest.approx(1, abs=0.1)


def test_simulated_noise_and_cadences_match_real_file(find_files, simulate, planets, lightkurve):
    (path,), (simulated, _) = find_files("hat-p-7/long/*"), simulate([0], planet=planets["hat-p-7b"])
    ours, theirs = lightkurve.io.kepler.read_kepler_lightcurve(simulated), lightkurve.read(path)
    noise, real_noise = (float(np.nanmedian(curve.flux_err / curve.flux)) for curve in (ours, theirs))
    assert noise == pytest.approx(real_noise, rel=0.2)
    assert abs(ours.cadenceno[0] - theirs.cadenceno[0]) < 3


def test_the_calendar_matches_real_files(find_files):
    for segment in read_photometry(find_files("kepler-11/*")).segments:
        first, last = KEPLER_QUARTERS_BKJD[segment.number]
        assert first - 0.3 < segment.time_bjd[0] - 2454833 < segment.time_bjd[-1] - 2454833 < last + 0.3


@pytest.mark.parametrize("flux", ["sap", "pdcsap"])
def test_injected_planet_matches_simulated_planet(simulate, planet, prepare, flux):
    settings = {"flux": flux, "basis_vectors": 8, "ridge_alpha": 1e-4, "mask_transits_in_detrending": True}
    settings |= {"transit_margin": 0.1, "outlier_sigma": 5, "bin_minutes": 0}
    expected = measure_depth_ppm(prepare(simulate([3]), planet, **settings), planet)
    injected = inject_planet(read_photometry(simulate([3], None)), planet, TRUTH, MODEL)
    curve = prepare_dataset(injected, System(planet), PhotometrySettings.parse(settings), has_transits=False)
    assert measure_depth_ppm(curve, planet) == pytest.approx(expected, abs=0.2)


def test_a_planet_injected_into_a_real_star_is_marked_as_simulated(find_files, planet):
    star = read_photometry(find_files("kic1430163/*.fits"))
    settings = resolve_settings(load_config(), planet, "revised")[1].photometry
    assert not prepare_dataset(star, System(planet), settings, has_transits=False).simulated
    assert prepare_dataset(
        inject_planet(star, planet, TRUTH, MODEL), System(planet), settings, has_transits=False
    ).simulated


def test_modulate_flux_and_remove_transits(simulate, planet):
    photometry = read_photometry(simulate([1], None))
    brighter = modulate_flux(photometry, planet, np.full_like(FINE_PHASES, 1000.0))
    np.testing.assert_allclose(brighter.segments[0].flux / photometry.segments[0].flux, 1.001)
    cut = remove_transits(photometry, [{"period_d": 2.0, "midpoint_bjd": 2454970.0, "masked_h": 12}])
    assert np.abs((cut.segments[0].time_bjd - 2454969.0) % 2 - 1).min() == pytest.approx(0.25, abs=0.01)
