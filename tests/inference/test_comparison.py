import numpy as np
import pytest
from arviz_stats.base import array_stats
from scipy import stats
from scipy.optimize import minimize_scalar

from dayside.analysis.comparison.loo import LooResult
from dayside.analysis.comparison.psis import compute_psis_loo
from dayside.analysis.comparison.ranking import (
    choose_simplest_model,
    compare_scores,
    compute_bayes_factor,
    compute_stacking_weights,
)
from dayside.errors import DaysideError
from dayside.inference.evidence import estimate_log_evidence
from dayside.model.names import MODELS


def test_psis_matches_arviz_on_light_and_heavy_tails():
    rng = np.random.default_rng(0)
    means = rng.normal(0, 1, 1000) * np.geomspace(0.01, 1.5, 30)[:, None]
    log_likelihood = stats.norm.logpdf(rng.normal(0, 1.5, (30, 1)), means)
    log_weights, pareto_k = array_stats.psislw(log_likelihood)
    actual, actual_k = compute_psis_loo(log_likelihood)
    assert pareto_k.min() < 0.3 and pareto_k.max() > 0.7
    np.testing.assert_allclose(actual, np.log(np.exp(log_weights + log_likelihood).sum(axis=1)), rtol=1e-5)
    np.testing.assert_allclose(actual_k, pareto_k, atol=1e-3)


def test_evidence_matches_skewed_density_with_known_integral():
    rng = np.random.default_rng(0)
    mixing, shape = rng.normal(size=(15, 15)), np.linspace(2, 10, 15)

    def log_density(z):
        return 7.5 + stats.loggamma.logpdf(z @ mixing, shape).sum(axis=-1)

    z = stats.loggamma.rvs(shape, size=(4, 1000, 15), random_state=rng) @ np.linalg.inv(mixing)
    estimate, error = estimate_log_evidence(log_density, z, log_density(z), rng)
    assert abs(estimate - (7.5 - np.linalg.slogdet(mixing)[1])) < min(4 * error, 0.1)


def test_stacking_finds_the_best_mixture():
    rng = np.random.default_rng(0)
    data = rng.normal(np.where(rng.random(5000) < 0.3, 2.0, 0.0))
    pointwise = stats.norm.logpdf(data, [[2.0], [0.0]])
    best = minimize_scalar(lambda w: -np.log([w, 1 - w] @ np.exp(pointwise)).sum(), bounds=(0, 1))
    assert compute_stacking_weights(pointwise) == pytest.approx([best.x, 1 - best.x], abs=1e-3)


def test_stacking_weights_sum_to_one_in_any_order_when_models_are_thousands_apart():
    data = np.random.default_rng(0).standard_normal(44_000)
    pointwise = stats.norm.logpdf(data, [[0.35], [-0.5], [0.8], [1.5]])
    assert np.diff(pointwise.sum(axis=1)).max() < -1000
    weights = compute_stacking_weights(pointwise)
    assert weights.min() >= 0 and weights.sum() == pytest.approx(1, abs=1e-12)
    np.testing.assert_array_equal(compute_stacking_weights(pointwise[[2, 0, 3, 1]]), weights[[2, 0, 3, 1]])


def test_a_failed_optimiser_or_a_missing_density_is_an_error(monkeypatch):
    pointwise = stats.norm.logpdf(np.random.default_rng(0).standard_normal(1000), [[0.0], [2.0]])
    with pytest.raises(DaysideError, match="not finite"):
        compute_stacking_weights(pointwise * [[1], [np.nan]])
    stuck = type("Stuck", (), {"x": np.array([0.5, 0.5])})
    monkeypatch.setattr("dayside.analysis.comparison.ranking.minimize", lambda *_, **__: stuck)
    with pytest.raises(DaysideError, match="stopped"):
        compute_stacking_weights(pointwise)


def test_near_identical_models_are_undecided_whatever_the_weights():
    scatter = np.random.default_rng(0).standard_normal(10_000)
    difference = 0.1 / 10_000 + (scatter - scatter.mean()) / scatter.std() / 100
    loo = {MODELS[0]: LooResult(np.zeros(10_000), np.zeros(1), 0.0), MODELS[2]: LooResult(difference, np.zeros(1), 0.0)}
    comparison = compare_scores(loo, {MODELS[0]: (0.0, 0.02), MODELS[2]: (0.4, 0.02)}, "evidence")
    (row,) = comparison.questions
    assert (row["elpd_difference"], row["elpd_difference_se"]) == pytest.approx((0.1, 1.0))
    assert (row["verdict"], comparison.chosen) == ("undecided", MODELS[0])


def test_a_bayes_factor_averages_over_the_other_choice():
    evidence = dict(zip(MODELS, [(0.0, 0.0), (np.log(3), 0.0), (np.log(100), 0.1), (np.log(100), 0.1)], strict=True))
    assert compute_bayes_factor(evidence, "homogeneity") == (
        pytest.approx(np.log(50)),
        pytest.approx(0.1 / 2**0.5),
        "inhomogeneous",
    )
    assert compute_bayes_factor(evidence, "scattering_law")[2] == "undecided"
    assert choose_simplest_model(evidence) == "inhomogeneous-iso"
