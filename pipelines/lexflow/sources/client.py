"""The one polite HTTP client: a shared budget a host, retries, and a stop when we are refused."""

import ipaddress
import math
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import quote, urlsplit

import requests
import urllib3

from lexflow import settings
from lexflow.errors import BadDocument, LexflowError, ServiceStopped
from lexflow.judgment import MAX_DOCUMENT_BYTES
from lexflow.store.database import Store
from lexflow.store.leases import LeaseResting, lease

ATTEMPTS = 3
REFUSALS_BEFORE_STOP = 5
FAILURES_BEFORE_STOP = 12
CONNECT_SECONDS = 10
SILENCE_SECONDS = 45
REPLY_SECONDS = 180
LONGEST_WAIT_SECONDS = 600
LEASE_SECONDS = 12

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class Service:
    name: str
    url: str
    default_rate: float
    """Requests a second."""
    highest_rate: float


class BadReply(BadDocument):
    def __init__(self, reason: str, raw: bytes | None = None) -> None:
        super().__init__(reason)
        self.raw = raw


class _Unavailable(Exception):
    """The service failed or refused, which another attempt may mend."""

    def __init__(self, reason: str, refused: bool = False, retry_after: float = 0) -> None:
        super().__init__(reason)
        self.refused = refused
        self.retry_after = retry_after


class Client:
    def __init__(self, store: Store, service: Service) -> None:
        self.url, self.host = _address(service)
        self.rate = _rate(service, self.host)
        self._store = store
        self._refusals = self._failures = 0
        self._session = requests.Session()
        contact = (
            f" ({quote(contact, safe=' @:/+,=?&')})" if (contact := settings.contact()) else ""
        )
        self._session.headers["User-Agent"] = f"Lexflow/{version('lexflow')}{contact}"

    def close(self) -> None:
        self._session.close()

    def get(
        self, path: str, query: Sequence[tuple[str, str]], parse: Callable[[bytes], Parsed]
    ) -> Parsed | None:
        """None for 204. A reply that `parse` rejects may be cut short, so it is asked for again."""
        for _ in range(ATTEMPTS):
            try:
                body = self._paced_request(path, query)
            except _Unavailable as error:
                failure = BadReply(str(error))
                continue
            try:
                return None if body is None else parse(body)
            except BadDocument as error:
                failure = BadReply(str(error), body)
        raise failure

    def _paced_request(self, path: str, query: Sequence[tuple[str, str]]) -> bytes | None:
        try:
            with lease(self._store, self.host, LEASE_SECONDS, LONGEST_WAIT_SECONDS) as turn:
                turn.rest = 1 / self.rate
                try:
                    body = self._request(path, query)
                except _Unavailable as error:
                    self._failures += 1
                    self._refusals += error.refused
                    backoff = min(2 ** min(self._failures, 6) / self.rate, LONGEST_WAIT_SECONDS / 2)
                    turn.rest = max(turn.rest, backoff, error.retry_after)
                    self._stop_if_hopeless(error)
                    raise
        except LeaseResting as error:
            raise ServiceStopped(str(error)) from None
        self._refusals = self._failures = 0
        return body

    def _stop_if_hopeless(self, error: _Unavailable) -> None:
        if self._refusals >= REFUSALS_BEFORE_STOP:
            raise ServiceStopped(f"{self.url} keeps refusing us ({error}). Try again later.")
        if self._failures >= FAILURES_BEFORE_STOP:
            raise ServiceStopped(f"{self.url} keeps failing ({error}). Try again later.")

    def _request(self, path: str, query: Sequence[tuple[str, str]]) -> bytes | None:
        try:
            with self._session.get(
                self.url + path,
                params=list(query),
                timeout=(CONNECT_SECONDS, SILENCE_SECONDS),
                # A redirect leads to an error notice, by a request outside the budget.
                allow_redirects=False,
                stream=True,
            ) as response:
                _check_status(response)
                return None if response.status_code == 204 else _read_body(response)
        except (requests.Timeout, urllib3.exceptions.TimeoutError):
            raise _Unavailable("no answer in time") from None
        except requests.exceptions.SSLError:
            raise _Unavailable("no trusted TLS connection") from None
        except requests.ConnectionError:
            raise _Unavailable("no connection") from None
        except (requests.RequestException, urllib3.exceptions.HTTPError):
            raise _Unavailable("the reply was cut short") from None


def _check_status(response: requests.Response) -> None:
    status = response.status_code
    if status in (200, 204):
        return
    if response.headers.get("cf-mitigated") == "challenge":
        raise ServiceStopped(
            "The service asks for a bot check, which Lexflow does not work round. "
            "Download the files in a browser, and add them with `lexflow import`."
        )
    refused = status in (401, 403, 429)
    if 400 <= status < 500 and not refused and status != 408:
        raise BadReply(f"HTTP {status}")
    try:
        retry_after = urllib3.Retry().get_retry_after(response.raw) or 0
    except urllib3.exceptions.InvalidHeader:
        retry_after = 0
    raise _Unavailable(f"HTTP {status}", refused, retry_after)


def _read_body(response: requests.Response) -> bytes:
    deadline = time.monotonic() + REPLY_SECONDS
    body = bytearray()
    while chunk := response.raw.read1(2**16, decode_content=True):
        body += chunk
        if len(body) > MAX_DOCUMENT_BYTES:
            raise BadReply(f"the reply is larger than {MAX_DOCUMENT_BYTES // 10**6} MB")
        if time.monotonic() > deadline:
            raise _Unavailable("no answer in time")
    if not body.strip():
        raise _Unavailable("an empty reply")
    return bytes(body)


def _address(service: Service) -> tuple[str, str]:
    setting = f"LEXFLOW_{service.name.upper()}_URL"
    url = (os.environ.get(setting) or service.url).strip().rstrip("/")
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path or parts.username:
        raise LexflowError(f"{setting} must be a scheme and a host only, such as {service.url}.")
    return url, parts.hostname


def _rate(service: Service, host: str) -> float:
    setting = f"LEXFLOW_{service.name.upper()}_RATE"
    try:
        rate = float(os.environ.get(setting) or service.default_rate)
    except ValueError:
        rate = math.nan
    if not rate >= 0.01:
        raise LexflowError(f"{setting} must be a number of requests a second, 0.01 or more.")
    if rate > service.highest_rate and not _is_loopback(host):
        raise LexflowError(f"{setting} is above the service's limit of {service.highest_rate:g}.")
    return rate


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
