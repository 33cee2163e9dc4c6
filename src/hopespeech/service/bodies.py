"""The requests' and answers' shapes, and reading a request within its limits."""

import asyncio
import json
from typing import Annotated, Any, Literal, TypeVar

from fastapi import HTTPException, Request
from pydantic import BaseModel, Field, ValidationError
from starlette.requests import ClientDisconnect

MOST_TEXTS = 1000
MOST_REQUEST_BYTES, MOST_UPLOAD_BYTES = 10_000_000, 100_000_000
_MOST_SECONDS = 60
Body = TypeVar("Body", bound=BaseModel)


class ScoreRequest(BaseModel, extra="forbid"):
    """Comments to score."""

    texts: Annotated[list[str | None], Field(max_length=MOST_TEXTS, fail_fast=True)]


class ExplainRequest(BaseModel, extra="forbid"):
    """A comment to score and highlight."""

    text: str


class Result(BaseModel):
    """What the model says of one comment."""

    score: Annotated[float, Field(ge=0, le=1)] | None
    label: Literal["hope", "not_hope", "not_in_language", "no_text", "unsupported", "too_long"]
    language: Literal["en", "ta", "ml", "kn", "hi", "other"] | None


class Results(BaseModel):
    """The model's version, and a result for each text in order."""

    model: str
    results: list[Result]


class Explanation(Result):
    """`parts` join into the text. Every second one, from the second, raised the score."""

    parts: list[str]


class Health(BaseModel):
    """The service is up, with this model."""

    status: Literal["ok"]
    model: str


class Refusal(BaseModel):
    """Why a request was refused."""

    detail: str


def documented(media_type: str, schema: dict[str, Any]) -> dict[str, Any]:
    """Give a route's options that describe a body which it reads itself, and its refusals."""
    return {
        "openapi_extra": {"requestBody": {"required": True, "content": {media_type: {"schema": schema}}}},
        "responses": {status: {"model": Refusal} for status in (400, 401, 408, 413, 415, 422, 503)},
    }


async def read_body(request: Request, media_type: str, most_bytes: int) -> bytearray:
    """Read a body, stopping at the limit. Requiring its type keeps other sites' forms from posting here."""
    too_large = HTTPException(413, f"the body is over the limit of {most_bytes // 10**6} MB")
    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != media_type:
        raise HTTPException(415, f"the Content-Type must be {media_type}")
    if request.headers.get("content-encoding", "identity").lower() != "identity":
        raise HTTPException(415, "a Content-Encoding is not supported; send the body as it is")
    body = bytearray()
    try:
        async with asyncio.timeout(_MOST_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, f"the body did not arrive whole within {_MOST_SECONDS} seconds") from None
    return body


async def read_json(request: Request, shape: type[Body]) -> Body:
    """Read a JSON body. A refusal names the place and the cause, and never quotes a comment."""
    body = await read_body(request, "application/json", MOST_REQUEST_BYTES)
    try:
        return shape.model_validate(json.loads(body))  # pydantic's own parser refuses half an emoji
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(ascii(part).strip("'")[:40] for part in first["loc"]) or "body"
        if first["type"] == "too_long":
            raise HTTPException(413, f"there are over {MOST_TEXTS:,} texts") from None
        raise HTTPException(422, f"{place}: {'must be an object' if place == 'body' else first['msg']}") from None
    except json.JSONDecodeError as error:
        raise HTTPException(400, f"the body is not JSON: {error}") from None
    except (ValueError, RecursionError):
        raise HTTPException(400, "the body is not UTF-8 JSON, or is nested too deeply") from None
