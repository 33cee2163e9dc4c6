"""What every request passes before it reaches a route: the Host check, the API key, and the count of requests."""

import hmac
import ipaddress
import re
import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_REQUESTS = 128
_OPEN_PATHS = ("/", "/health", "/openapi.json")
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"cache-control", b"no-store")]


def is_loopback(host: str) -> bool:
    """Tell whether a name or address means this machine alone."""
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """ASGI middleware. On loopback, another Host means a web page that has pointed its own name at this machine."""

    def __init__(self, app: ASGIApp, *, key: str | None, loopback: bool, registry: CollectorRegistry) -> None:
        self._app, self._key, self._loopback, self._running = app, key, loopback, 0
        self._requests = Counter("hopespeech_requests", "Requests answered.", ["route", "status"], registry=registry)
        self._seconds = Histogram("hopespeech_request_seconds", "Time to answer.", ["route"], registry=registry)
        Gauge("hopespeech_requests_running", "Requests under way.", registry=registry).set_function(
            lambda: self._running
        )

    def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        if self._loopback and not is_loopback(re.sub(r":\d*$", "", headers.get("host", "")).strip("[]")):
            return JSONResponse({"detail": "the Host header must be localhost or a loopback address"}, 400)
        if self._key is not None and scope["path"] not in _OPEN_PATHS:
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode("latin-1"), self._key.encode()):
                detail = "the API key is missing or wrong; send it as Authorization: Bearer KEY"
                return JSONResponse({"detail": detail}, 401, {"WWW-Authenticate": "Bearer"})
        if scope["method"] == "POST" and self._running >= MOST_REQUESTS:
            return JSONResponse({"detail": f"{MOST_REQUESTS} requests are under way"}, 503, {"Retry-After": "1"})
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 500

        async def stamped(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, message["headers"] = message["status"], [*message["headers"], *_HEADERS]
            await send(message)

        answer = self._refusal(scope) or self._app
        self._running += 1
        try:
            await answer(scope, receive, stamped)
        finally:
            self._running -= 1
            route = getattr(scope.get("route"), "path", "none")  # never the path as sent, which could hold anything
            self._requests.labels(route, status).inc()
            self._seconds.labels(route).observe(time.perf_counter() - started)
