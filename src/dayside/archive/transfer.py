"""HTTP requests with a timeout, exponential back-off and Retry-After."""

import logging
import time
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

import requests

from dayside.errors import DaysideError

MAX_ATTEMPTS = 6
INITIAL_DELAY_S = 1.0
MAX_RETRY_AFTER_S = 600.0
TIMEOUT_S = 60.0
"""For connecting, and for each read."""

logger = logging.getLogger(__name__)


class RequestError(DaysideError):
    """A request failed permanently, or on every attempt. `response` is the server's last one, if any."""

    def __init__(self, reason: str, response: requests.Response | None = None) -> None:
        super().__init__(reason)
        self.response = response


def call_with_retries[T](
    operation: Callable[[], T], description: str, max_attempts: int = MAX_ATTEMPTS, expect_existing: bool = False
) -> T:
    """Call `operation` until it succeeds, doubling the delay each time or waiting for the server's Retry-After.

    Network errors, HTTP 408, 429 and 5xx, any reply with Retry-After, and a DaysideError for a corrupt transfer are
    retried.

    Args:
        operation: One attempt.
        description: Names the operation in the log.
        max_attempts: RequestError is raised after this many failures.
        expect_existing: Retry 403 and 404 too, which MAST sometimes returns for a file that it lists.
    """
    transient_statuses = {408, 429, *range(500, 600), *((403, 404) if expect_existing else ())}
    attempt = 1
    while True:
        try:
            return operation()
        except (requests.RequestException, DaysideError) as error:
            response = getattr(error, "response", None)
            reason = _describe_failure(error, response)
        retry_after_s = None if response is None else _parse_retry_after(response.headers.get("Retry-After", ""))
        is_transient = response is None or response.status_code in transient_statuses
        if retry_after_s is not None and retry_after_s > MAX_RETRY_AFTER_S:
            raise RequestError(f"{reason}; the server asks to retry after {retry_after_s:.0f} s", response)
        if attempt == max_attempts or not (is_transient or retry_after_s is not None):
            raise RequestError(reason, response)
        delay_s = max(INITIAL_DELAY_S * 2 ** (attempt - 1), retry_after_s or 0)
        logger.warning(
            "Attempt %d of %d for %s failed (%s). Retrying in %.0f s.",
            attempt,
            max_attempts,
            description,
            reason,
            delay_s,
        )
        time.sleep(delay_s)
        attempt += 1


def send_request(
    url: str, parameters: Mapping[str, str] | None = None, max_attempts: int = MAX_ATTEMPTS
) -> requests.Response:
    """GET `url` with the query `parameters`. Raises RequestError unless it succeeds."""

    def send_once() -> requests.Response:
        response = requests.get(url, parameters, timeout=TIMEOUT_S)
        response.raise_for_status()
        return response

    return call_with_retries(send_once, url, max_attempts)


def stream_to_file(url: str, path: Path) -> None:
    """One attempt to write the body of `url` to `path`."""
    with requests.get(url, stream=True, timeout=TIMEOUT_S) as response:
        response.raise_for_status()
        with path.open("wb") as file:
            file.writelines(response.iter_content(1 << 16))


def _describe_failure(error: Exception, response: requests.Response | None) -> str:
    if response is not None:
        return f"HTTP {response.status_code} {response.reason or ''}".strip()
    if isinstance(error, requests.Timeout):
        return f"timeout after {TIMEOUT_S:g} s"
    return str(error) if isinstance(error, DaysideError) else type(error).__name__


def _parse_retry_after(header: str) -> float | None:
    """The delay in seconds. The header is a number of seconds or an HTTP date."""
    if header.strip().isdecimal():
        return float(header)
    try:
        date = parsedate_to_datetime(header)
    except ValueError:
        return None
    return max((date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0.0)
