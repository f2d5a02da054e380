"""Our counterpart of each value in Pass et al. 2019."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from dayside.papers.pass2019.simulation import REGIMES
from dayside.papers.printed import PrintedValue
from dayside.papers.verdicts import REAL, STAND_IN, DataBasis, ReproducedValue
from dayside.results.run_results import MissingResultError, ResultRow, RunResults
from dayside.settings.teff import TeffSettings
from dayside.temperature.depths import PlanetDepths

_GROUPS = dict(zip(("snr_high", "snr_middle", "snr_low"), REGIMES, strict=True)) | {"scenario_2": "scenario 2"}
_DEPTHS = DataBasis(REAL, "eclipse depths from the literature")
_SPECTRA = DataBasis(STAND_IN, "simulated eclipses of other model spectra")
_CATALOGUE = "teff/catalogue.csv"


@dataclass(frozen=True)
class PassValues:
    results: RunResults
    depths: Sequence[PlanetDepths]
    settings: TeffSettings
    papers_slugs: Collection[str]

    def measure(self, printed: PrintedValue, method: str) -> ReproducedValue:
        """Our value of `printed` under `method`. Raises MissingResultError if the run lacks it."""
        quantity = printed.quantity
        if printed.pl_name:
            return self._measure_planet(printed, method)
        if quantity.startswith("planets") or quantity.endswith("_error_k"):
            return self._measure_catalogue(quantity, method)
        if quantity.startswith("ln_length"):
            return self._measure_water(quantity)
        if quantity in ("ln_signal_variance", "training_planets"):
            return self._measure_training(quantity, method)
        return ReproducedValue(self._measure_simulation(quantity, method), _SPECTRA)

    def _measure_planet(self, printed: PrintedValue, method: str) -> ReproducedValue:
        row = self.results.get_row(_CATALOGUE, slug=printed.slug, method=method)
        if printed.quantity == "teff_k":
            return ReproducedValue(row["teff_k"], _DEPTHS, (row["teff_err_k"], row["teff_err_k"]))
        planet = next((planet for planet in self.depths if planet.slug == printed.slug), None)
        if planet is None:
            raise MissingResultError("the table of depths lacks this planet")
        depths_ppm = planet.get_depths_ppm(self.settings.methods[method].printed_depths)
        for entry, depth_ppm, error_ppm in zip(planet.rows, *depths_ppm, strict=True):
            if entry.band == printed.quantity.removesuffix("_ppm"):
                return ReproducedValue(float(depth_ppm), _DEPTHS, (float(error_ppm), float(error_ppm)), is_input=True)
        raise MissingResultError("the table of depths lacks this band")

    def _measure_catalogue(self, quantity: str, method: str) -> ReproducedValue:
        rows = [row for row in self.results.select_rows(_CATALOGUE, method=method) if row["slug"] in self.papers_slugs]
        if len(rows) < len(self.papers_slugs):
            raise MissingResultError(
                f"only {len(rows)} of the paper's {len(self.papers_slugs)} planets were in this run"
            )
        errors_k = [row["teff_err_k"] for row in rows]
        values = {
            "planets": len(rows),
            "planets_within_limits": sum(map(_is_within_limits, rows)),
            "smallest_error_k": min(errors_k),
            "largest_error_k": max(errors_k),
        }
        return ReproducedValue(values[quantity], _DEPTHS)

    def _measure_water(self, quantity: str) -> ReproducedValue:
        basis, water = DataBasis(STAND_IN, "a BT2 water spectrum"), self.settings.water
        if quantity == "ln_length_squared":
            row = self.results.get_row("teff/hyperparameters.csv", quantity=quantity)
            return ReproducedValue(row["value"], basis, (row["error"], row["error"]))
        bins = sorted(example.bins for example in water.examples)
        where = {"bins": bins[-1 if quantity.endswith("high") else len(bins) // 2]}
        row = self.results.get_row("teff/length_scales.csv", noise_dex=water.adopted_noise_dex, **where)
        return ReproducedValue(row["ln_length_squared"], basis)

    def _measure_training(self, quantity: str, method: str) -> ReproducedValue:
        """The revised method's counterpart is the one variance that suits all planets together."""
        pooled = {"ln_signal_variance": "ln_signal_variance_pooled", "training_planets": "pooled_planets"}
        row = self.results.get_row(
            "teff/hyperparameters.csv", quantity=quantity if method == "published" else pooled[quantity]
        )
        errors = (row["error"], row["error"]) if row["error"] else None
        return ReproducedValue(row["value"], DataBasis(STAND_IN, "an older exoplanets.org table"), errors)

    def _measure_simulation(self, quantity: str, method: str) -> float:
        def get_scores(group: str, estimator: str = "gp") -> ResultRow:
            bands = "irac" if quantity.startswith("irac_only") else "wfc3+irac"
            row = self.results.get_row(
                "teff/z_scores.csv", bands=bands, method=method, estimator=estimator, group=group
            )
            if row["z_mean"] is None:
                raise MissingResultError(f"no data set with {group} had an estimate in this run")
            return row

        def compute_miscalibration(group: str, estimator: str) -> float:
            row = get_scores(group, estimator)
            return abs(math.log(math.hypot(row["z_mean"], row["z_sd"])))

        for suffix, group in _GROUPS.items():
            if quantity.endswith(suffix):
                return get_scores(group)[quantity.removesuffix(f"_{suffix}")]
        regimes = [get_scores(group) for group in REGIMES]
        if quantity == "regimes_where_gp_is_best":
            return sum(
                compute_miscalibration(group, "gp")
                < min(compute_miscalibration(group, other) for other in ("ewm", "li"))
                for group in REGIMES
            )
        simulation, detected = self.settings.simulation, sum(row["share"] for row in regimes)
        copies = simulation.realisations * len(simulation.scenarios)
        spectra = round(sum(row["data_sets"] for row in regimes) / detected / copies)
        return {
            "share_snr_rejected": 1 - detected,
            "model_spectra": spectra,
            "data_sets": spectra * copies,
            "largest_bias": max(abs(row["z_mean"]) for row in regimes),
            "irac_only_relative_error": max(math.hypot(row["ratio_mean"] - 1, row["ratio_sd"]) for row in regimes),
        }[quantity.replace("irac_only_largest", "largest")]


def _is_within_limits(row: ResultRow) -> bool:
    """Between the temperatures of a black planet with full circulation and with none, allowing one sigma."""
    t0_k, error_k = row["t0_k"] or math.nan, row["teff_err_k"]
    return (1 / 4) ** 0.25 * t0_k - error_k <= row["teff_k"] <= (2 / 3) ** 0.25 * t0_k + error_k
