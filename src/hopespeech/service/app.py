"""The service's routes."""

import asyncio
import io
import os
from collections import Counter as Tally
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Counter, generate_latest

from hopespeech.comments.batch import Reading
from hopespeech.comments.cells import valid_unicode
from hopespeech.comments.read import read_stream
from hopespeech.comments.spool import Spool
from hopespeech.errors import HopeSpeechError, TooLarge
from hopespeech.model.detector import THRESHOLD, Detector
from hopespeech.model.highlights import highlight
from hopespeech.report.page import Report
from hopespeech.report.render import content_policy, render
from hopespeech.scoring import scored
from hopespeech.service import bodies
from hopespeech.service.bodies import documented, read_body, read_json
from hopespeech.service.guard import Guard

_MOST_UPLOADS = 2
_JSON, _FILE = "application/json", "application/octet-stream"


def _report(detector: Detector, threshold: float, upload: bytearray, name: str, text_column: str | None) -> bytes:
    reading, spool = Reading(text_column, most_bytes=bodies.MOST_UPLOAD_BYTES), Spool(io.BytesIO())
    for batch in scored(read_stream(io.BytesIO(upload), name, reading), detector, threshold):
        spool.add(batch)
    if reading.faults and not spool.rows:
        raise HopeSpeechError(reading.faults[0])
    return Report(detector, names=[name], threshold=threshold).html(spool, reading.skipped)


def _explanation(detector: Detector, threshold: float, text: str) -> bodies.Explanation:
    prediction = detector.predict([text], threshold=threshold)[0]
    parts = highlight(detector, text) if prediction.label == "hope" else [text]
    return bodies.Explanation(**prediction._asdict(), parts=parts)


def create_app(
    detector: Detector, *, threshold: float = THRESHOLD, key: str | None = None, loopback: bool = True
) -> FastAPI:
    """Make the ASGI application. It keeps and logs no comment."""
    app = FastAPI(title="hopespeech", version=version("hopespeech"), docs_url=None, redoc_url=None)
    registry, uploads = CollectorRegistry(), asyncio.Semaphore(_MOST_UPLOADS)
    comments = Counter("hopespeech_comments", "Comments scored through /v1/score.", ["label"], registry=registry)
    workers = ThreadPoolExecutor(min(os.cpu_count() or 1, 4))
    app.add_middleware(Guard, key=key, loopback=loopback, registry=registry)

    facts = {"model": detector.version, "needs_key": key is not None, "most_upload_bytes": bodies.MOST_UPLOAD_BYTES}
    page = render("try", title="Find the hope in your comments", data=facts)
    # A report opened from the page inherits its policy.
    policy = f"{content_policy('try', 'report')}; connect-src 'self'; frame-ancestors 'none'"

    @app.exception_handler(HopeSpeechError)
    def refuse(request: Request, error: HopeSpeechError) -> Response:
        return JSONResponse({"detail": valid_unicode(str(error))}, 413 if isinstance(error, TooLarge) else 400)

    @app.get("/", include_in_schema=False)
    async def home() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": policy})

    @app.get("/health")
    async def health() -> bodies.Health:
        """Say that the service is up. Needs no key."""
        return bodies.Health(status="ok", model=detector.version)

    @app.get("/metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        """Give Prometheus metrics."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    @app.post("/v1/score", response_model=bodies.Results, **documented(_JSON, bodies.ScoreRequest.model_json_schema()))
    async def score(request: Request) -> Response:
        """Score up to 1,000 comments, in a body of up to 10 MB."""
        texts = (await read_json(request, bodies.ScoreRequest)).texts
        predictions = await asyncio.wrap_future(workers.submit(detector.predict, texts, threshold=threshold))
        for label, count in Tally(prediction.label for prediction in predictions).items():
            comments.labels(label).inc(count)
        return JSONResponse(
            {"model": detector.version, "results": [prediction._asdict() for prediction in predictions]}
        )

    @app.post("/v1/explain", **documented(_JSON, bodies.ExplainRequest.model_json_schema()))
    async def explain(request: Request) -> bodies.Explanation:
        """Score a comment and, if it is hope, highlight the words that drove the score."""
        text = valid_unicode((await read_json(request, bodies.ExplainRequest)).text)
        return await asyncio.wrap_future(workers.submit(_explanation, detector, threshold, text))

    upload = documented(_FILE, {"type": "string", "format": "binary"})
    upload["responses"][200] = {"content": {"text/html": {}}}

    @app.post("/v1/report", **upload)
    async def report(request: Request, name: str = "comments", text_column: str | None = None) -> Response:
        """Turn a file of comments, of up to 100 MB after decompression, into the HTML report."""
        if uploads.locked():
            raise HTTPException(503, f"{_MOST_UPLOADS} reports are being made", {"Retry-After": "5"})
        async with uploads:
            content = await read_body(request, _FILE, bodies.MOST_UPLOAD_BYTES)
            return HTMLResponse(await asyncio.to_thread(_report, detector, threshold, content, name, text_column))

    return app
