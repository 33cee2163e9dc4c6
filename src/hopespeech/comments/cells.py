"""Spell a cell's value as text or JSON."""

import base64
import datetime
import re
from typing import Any

import simplejson

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def valid_unicode(text: str) -> str:
    """Replace half an emoji, which JSON can hold but UTF-8 cannot, with U+FFFD."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)


def _spell(value: Any) -> str:
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


as_json = simplejson.JSONEncoder(ensure_ascii=False, ignore_nan=True, default=_spell).encode


def as_text(value: Any) -> str:
    """Spell any cell; a nested one as JSON."""
    if isinstance(value, str):
        return value
    if value is None or value != value:  # NaN is how pandas spells a blank
        return ""
    return str(as_json(value)) if isinstance(value, bool | list | dict) else _spell(value)
