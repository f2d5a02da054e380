"""Which fit Figure 13 shows, and the evidence that its planet has cloud edges at all."""

from collections.abc import Sequence

from dayside.model.names import MODELS, is_cornette_shanks, is_inhomogeneous
from dayside.plotting.labels import format_model_name
from dayside.plotting.rounding import format_number
from dayside.results import layout
from dayside.results.fit_result import FitResult
from dayside.results.run_results import RunResults


def select_edge_planet(results: RunResults, slugs: Sequence[str], method: str, preferred_slug: str) -> str:
    """`preferred_slug` if it is among `slugs`, or else the planet with most evidence for cloud edges."""
    if preferred_slug in slugs:
        return preferred_slug
    return max(slugs, key=lambda slug: _read_homogeneity_verdict(results, slug, method)[0])


def read_inhomogeneous_fit(results: RunResults, slug: str, method: str) -> FitResult:
    """The inhomogeneous fit with the chosen model's scattering law."""
    has_cornette_shanks = is_cornette_shanks(results.read_fit(slug, method).model)
    (model,) = (name for name in MODELS if is_inhomogeneous(name) and is_cornette_shanks(name) == has_cornette_shanks)
    return results.read_fit(slug, method, model)


def describe_edge_evidence(results: RunResults, slug: str, method: str) -> str:
    """A sentence with the Bayes factor for inhomogeneous against homogeneous models, and the chosen model."""
    ln_b, verdict = _read_homogeneity_verdict(results, slug, method)
    outcome = "undecided" if verdict == "undecided" else f"in favour of {verdict} models"
    chosen_model = format_model_name(results.read_fit(slug, method).model)
    bayes_factor = f"The Bayes factor for cloud edges is ln B = {format_number(ln_b, 1)} ({outcome})."
    return f"{bayes_factor} Chosen model: {chosen_model}."


def _read_homogeneity_verdict(results: RunResults, slug: str, method: str) -> tuple[float, str]:
    path = layout.ResultsLayout().get_method_path(slug, method, layout.VERDICTS_TABLE)
    row = results.get_row(path, question="homogeneity")
    return row["ln_b"], row["verdict"]
