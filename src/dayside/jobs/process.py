"""The process of one job: its threads, its log and its exit status."""

import logging
import os
import sys

from dayside.errors import DaysideError
from dayside.jobs.call import Call
from dayside.runtime import raise_gc_threshold


def run_job(call: Call, log_path: str, thread_count: int) -> None:
    """Send messages to `log_path`, and warnings to the terminal as well. Exits with status 1 on an error."""
    raise_gc_threshold()
    # Snakemake limits OpenMP and BLAS, but JAX would size its thread pool for the whole node.
    os.environ["PJRT_NPROC"] = str(thread_count)
    terminal_handler = logging.StreamHandler()
    terminal_handler.setLevel(logging.WARNING)
    file_handler = logging.FileHandler(log_path, mode="w", encoding="utf-8")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S", handlers=[file_handler, terminal_handler])
    logger = logging.getLogger("dayside")
    logger.setLevel(logging.INFO)
    try:
        call.run(thread_count)
    except (DaysideError, OSError) as error:
        logger.error("dayside: %s", error)
        sys.exit(1)
    except Exception:
        logger.exception("Unexpected error in %s", call.function)
        sys.exit(1)
