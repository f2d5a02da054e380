import arviz
import numpy as np
import pytest
from scipy.signal import lfilter

from dayside.inference.diagnostics import compute_convergence_diagnostics


@pytest.mark.parametrize("length", [101, 1000])
@pytest.mark.parametrize(("autocorrelation", "chain_offset"), [(-0.4, 0), (0, 0), (0.9, 0), (0.5, 1)])
def test_ess_and_r_hat_equal_arvizs(length, autocorrelation, chain_offset):
    chains = lfilter([1], [1, -autocorrelation], np.random.default_rng(length).standard_t(4, (4, length)))
    chains = np.round(chains + chain_offset * np.arange(4)[:, None], 1)  # rejected steps leave ties
    actual = compute_convergence_diagnostics({"x": chains, "fixed": np.ones((4, length))})
    assert actual == {"x": pytest.approx((float(arviz.ess(chains)), float(arviz.rhat(chains))), rel=1e-9)}
