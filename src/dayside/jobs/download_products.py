"""The download rules. Each writes an index of its files, beside them in the cache."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from dayside.archive.locations import get_server_cache_directory
from dayside.jobs.plan import RunPlan
from dayside.jobs.products import Arguments, InputIndex, OutputPath, Product

_PINNED_DIRECTORIES = (
    "catalogues|ck04|model_spectra|optical_constants|water|(?:photometry|light_curves)(?:/[a-z0-9_-]+)+"
)


def list_products(plan: RunPlan) -> list[Product]:
    downloads, servers = plan.config.downloads, plan.config.servers
    kepler_cache, tess_cache = (get_server_cache_directory(url, downloads) for url in (servers.kepler, servers.tess))
    kepler_index = f"{kepler_cache}/kic{{kic}}.json"

    def create_product(name: str, index: str, arguments: Callable[..., Arguments], **constraints: str) -> Product:
        return Product(
            name,
            f"dayside.jobs.downloads:{name}",
            outputs={"index_path": OutputPath(index)},
            arguments=arguments,
            wildcard_constraints=constraints,
            is_download=True,
            runtime_minutes=60,
        )

    basis_vectors = create_product(
        "download_basis_vectors",
        f"{kepler_cache}/kic{{kic}}.vectors.json",
        lambda kic: {"light_curves": InputIndex(kepler_index.format(kic=kic)), "server": servers.kepler},
        kic="[0-9]+",
    )
    return [
        create_product(
            "download_pinned",
            plan.get_pinned_index("{directory}"),
            lambda directory: {"directory": directory, "cache": Path(downloads)},
            directory=_PINNED_DIRECTORIES,
        ),
        create_product(
            "download_kepler", kepler_index, lambda kic: {"kic": int(kic), "server": servers.kepler}, kic="[0-9]+"
        ),
        # All stars share these files. The profile allows one such job at a time, so each is fetched once.
        replace(basis_vectors, runtime_minutes=240, extra_resources={"vector_downloads": 1}),
        create_product(
            "download_tess",
            f"{tess_cache}/tic{{tic}}.json",
            lambda tic: {"tic": int(tic), "server": servers.tess},
            tic="[0-9]+",
        ),
    ]
