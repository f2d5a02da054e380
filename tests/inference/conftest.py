import pytest
from observing import observe

import dayside


@pytest.fixture(scope="session")
def patchy_truth():
    return {"omega": 0.95, "x1_deg": -15.0, "x2_deg": 50.0, "c11": 0.06}


@pytest.fixture(scope="session")
def patchy_observation(planets, patchy_truth):
    return observe(planets["kepler-41b"], 180, model="inhomogeneous-iso", **patchy_truth)


@pytest.fixture(scope="session")
def patchy_fits(patchy_observation):
    fits = dayside.fit_models(patchy_observation, ["homogeneous-iso", "inhomogeneous-iso"], threads=1)
    return {fit.model: fit for fit in fits}
