"""Put a page, its style and its script into one file that may load nothing else."""

import base64
import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from hopespeech.comments.cells import valid_unicode

_WEB = Path(__file__).parent / "web"
_SOURCES = {"report": ["shared", "charts", "report"], "try": ["shared", "try"]}


def embedded_json(value: Any) -> str:
    """Spell JSON that cannot close the element that holds it."""
    return valid_unicode(json.dumps(value, ensure_ascii=False, separators=(",", ":"))).replace("<", "\\u003c")


@cache
def _inline(page: str, ending: str) -> str:
    return "\n".join((_WEB / f"{name}.{ending}").read_text("utf-8") for name in _SOURCES[page])


def content_policy(*pages: str) -> str:
    """Give the Content-Security-Policy that allows these pages' own script and style, and nothing more."""

    def hashes(ending: str) -> str:
        digests = (hashlib.sha256(_inline(page, ending).encode()).digest() for page in pages)
        return " ".join(f"'sha256-{base64.b64encode(digest).decode()}'" for digest in digests)

    return f"default-src 'none'; base-uri 'none'; img-src data:; script-src {hashes('js')}; style-src {hashes('css')}"


def render(page: str, *, title: str, data: Any) -> bytes:
    """Give the `report` or the `try` page."""
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(_WEB), autoescape=True)
    html = templates.get_template(f"{page}.html").render(
        title=valid_unicode(title),
        policy=content_policy(page),
        style=_inline(page, "css"),
        script=_inline(page, "js"),
        data=embedded_json(data),
    )
    return html.encode()
