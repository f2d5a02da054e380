"""photometry.png, folded on the adopted orbit."""

from matplotlib.figure import Figure

from dayside.catalog.system import Planet
from dayside.photometry.dataset import Dataset
from dayside.plotting.photometry import plot_photometry
from dayside.results.orbit_result import OrbitResult


def draw_photometry(dataset: Dataset, planet: Planet, orbit: OrbitResult | None) -> Figure:
    return plot_photometry(dataset, orbit.planet if orbit else planet)
