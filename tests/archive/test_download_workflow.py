"""From a table row to a prepared light curve through the download rules, against a loopback server."""

import shutil

from cli_helpers import make_project, snakemake
from loopback import simulate_archive

from dayside.archive.locations import get_server_cache_directory
from dayside.jobs.indexes import read_index
from dayside.photometry.dataset import Dataset


def test_kepler_and_tess_through_the_workflow(mirror, server, tmp_path):
    simulate_archive(server.directory, quarters=[0, 1])
    shutil.copytree(mirror / "photometry/hat-p-7/tess", server.directory / "tess", copy_function=shutil.copyfile)
    (project := tmp_path / "project").mkdir()
    make_project(project, servers={"kepler": server.kepler, "tess": server.url, "exoplanets": server.url})
    light_curve = "results/planets/kepler-41b/published/light_curve.npz"
    tess_index = f"{get_server_cache_directory(server.url, 'downloads')}/tic424865156.json"
    pinned_index = "downloads/light_curves/wasp-19/other_pipelines.json"
    completed = snakemake(project, light_curve, tess_index, pinned_index, DAYSIDE_MIRROR=mirror)

    kepler = Dataset.load(project / light_curve)
    assert (kepler.simulated, kepler.provenance["flux"], kepler.provenance["basis_vectors"]) == (True, "SAP", 8)
    assert "KIC 9410930: the archive has no Q2-Q17" in completed.stderr
    assert list(read_index(project / tess_index)) == ["40", "41"]
    assert len(read_index(project / pinned_index)) == 3
    assert not (project / "downloads/mast").exists()
