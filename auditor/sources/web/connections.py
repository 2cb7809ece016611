"""Connections that go to a checked address, and end at a deadline.

This is httpcore, the layer under httpx. httpx itself looks a name up afresh for each connection, and times each read
but not the whole, so a server that drips its headers could hold a caller for ever.
"""

import os
import ssl
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

import httpcore
import httpx

from auditor.errors import SourceError
from auditor.sources.options import Limits
from auditor.sources.web.network import Route

_IDLE_SECONDS = 5


class Connections:
    """For one thread at a time."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._clock = _Clock(limits.page_seconds)
        self._pools: dict[tuple[str, str, str | None], httpcore.ConnectionPool] = {}
        self._unreachable: set[str] = set()

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()

    @contextmanager
    def get(self, url: str, route: Route, headers: dict[str, str]) -> Iterator[httpcore.Response]:
        target = httpx.URL(url)
        self._clock.start()
        *others, last = sorted(route.addresses, key=self._unreachable.__contains__)
        with ExitStack() as stack:
            for address in others:
                try:
                    response = self._send(target, address, route.proxy, headers)
                    break
                except (httpcore.ConnectError, httpcore.ConnectTimeout, httpcore.ProxyError):
                    self._unreachable.add(address)
            else:
                response = self._send(target, last, route.proxy, headers)
            stack.callback(response.close)
            yield response

    def _send(self, target: httpx.URL, address: str, proxy: str | None, headers: dict[str, str]) -> httpcore.Response:
        name = target.raw_host.decode("ascii").rstrip(".")
        # httpcore leaves the brackets off an IPv6 address in what it asks of an HTTP proxy.
        host = f"[{address}]" if ":" in address and proxy and proxy.startswith("http") else address
        if (name, host, proxy) not in self._pools:
            self._pools[name, host, proxy] = httpcore.ConnectionPool(
                ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),  # trusts nobody; _Stream brings the real one
                proxy=_proxy(proxy) if proxy else None,
                keepalive_expiry=_IDLE_SECONDS,
                network_backend=_Backend(self._clock, {host: name}),
            )
        request = httpcore.Request(
            "GET",
            httpcore.URL(scheme=target.scheme, host=host, port=target.port, target=target.raw_path),
            headers=[(b"Host", target.netloc), *httpx.Headers(headers).raw],
            extensions={"timeout": httpx.Timeout(self._limits.silence_seconds).as_dict()},
        )
        return self._pools[name, host, proxy].handle_request(request)


def _proxy(url: str) -> httpcore.Proxy:
    try:
        proxy = httpx.Proxy(url)
        if proxy.url.scheme.startswith("socks"):
            __import__("socksio")
        return httpcore.Proxy(str(proxy.url), auth=proxy.raw_auth)
    except (ImportError, ValueError, httpx.InvalidURL) as error:
        raise SourceError("This computer's proxy cannot be used: check HTTPS_PROXY, or audit saved pages.") from error


@cache
def _tls_context(*_settings: str | None) -> ssl.SSLContext:
    """Shared, because loading the certificates takes longer than reading a page."""
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        raise SourceError(
            "This computer's certificates cannot be used: check SSL_CERT_FILE, or audit saved pages."
        ) from error


class _Clock:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.start()

    def start(self) -> None:
        self._deadline = time.monotonic() + self._seconds

    @contextmanager
    def within(self, timeout: float | None) -> Iterator[float]:
        """The timeout for one step, cut down to the time that the request has left."""
        left = self._deadline - time.monotonic()
        if left > 0:
            try:
                yield min(left, timeout or left)
                return
            except httpcore.TimeoutException:
                if timeout and timeout < left:
                    raise
        raise SourceError(f"The forum took over {self._seconds:g} seconds to send one page: try again later.")


class _Backend(httpcore.NetworkBackend):
    def __init__(self, clock: _Clock, names: dict[str, str]) -> None:
        self._clock = clock
        self._names = names

    def connect_tcp(
        self, host: str, port: int, timeout: float | None = None, local_address: Any = None, socket_options: Any = None
    ) -> httpcore.NetworkStream:
        with self._clock.within(timeout) as seconds:
            return _Stream(httpcore.SyncBackend().connect_tcp(host, port, seconds), self._clock, self._names)


class _Stream(httpcore.NetworkStream):
    def __init__(self, inner: httpcore.NetworkStream, clock: _Clock, names: dict[str, str]) -> None:
        self._inner = inner
        self._clock = clock
        self._names = names  # by address

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        with self._clock.within(timeout) as seconds:
            return self._inner.read(max_bytes, seconds)

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        with self._clock.within(timeout) as seconds:
            self._inner.write(buffer, seconds)

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        """The certificate must be the name's. httpcore's own `sni_hostname` is ignored in a proxy's tunnel."""
        name = self._names.get(server_hostname or "", server_hostname)
        try:
            context = _tls_context(os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR"))
            with self._clock.within(timeout) as seconds:
                return _Stream(self._inner.start_tls(context, name, seconds), self._clock, self._names)
        except SourceError:
            self.close()
            raise

    def close(self) -> None:
        self._inner.close()

    def get_extra_info(self, info: str) -> Any:
        return self._inner.get_extra_info(info)
