"""Group comments into periods no finer than their timestamps support."""

from collections import Counter
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from hopespeech.comments.exports import iso_time

_DAYS = {"day": 1, "week": 7, "month": 28, "year": 365}
_MOST_PERIODS = 48
_MOST_LEFT_OUT = 0.2
_STAMPS_SAMPLED = 2000


@lru_cache(4096)
def day_of(published: str) -> date | None:
    """Read an ISO 8601 or Unix time. Others are left unread, since 01/02/2026 could be either of two days."""
    with suppress(ValueError):
        is_unix = len(published.partition(".")[0]) == 10 and published[:10].isdigit()
        return datetime.fromisoformat((iso_time(published) or "") if is_unix else published).date()
    return None


def _start(day: date, unit: str) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    return day if unit == "day" else day.replace(day=1) if unit == "month" else day.replace(month=1, day=1)


class Timeline:
    """Sees every comment's time through `add`. After `settle`, `unit` is the trend's, if there is one."""

    def __init__(self) -> None:
        self.unit: str | None = None
        self._days: Counter[tuple[date, str | None]] = Counter()
        self._table_stamps: list[str] = []
        self._table_unit = "day"

    def add(self, published: str, unit: str | None) -> None:
        """Count a comment's time. `unit` is what its export trusts it to, and `None` in a table."""
        if day := day_of(published):
            self._days[day, unit] += 1
            if unit is None and len(published) > len("2026-01-01") and len(self._table_stamps) < _STAMPS_SAMPLED:
                self._table_stamps.append(published)

    def _trusted(self, unit: str | None, wanted: str) -> bool:
        return _DAYS[unit or self._table_unit] <= _DAYS[wanted]

    def settle(self) -> None:
        """Choose the finest unit that nearly all the times support and that gives few enough periods."""
        if 2 * len(stamps := set(self._table_stamps)) < len(self._table_stamps):
            # Comments that share their time to the second were dated from text such as "2 months ago".
            days = sorted(filter(None, map(day_of, stamps)))
            gap = max(((later - earlier).days for earlier, later in pairwise(days)), default=1)
            self._table_unit = next((unit for unit in reversed(_DAYS) if _DAYS[unit] <= gap), "day")
        for unit in _DAYS:
            usable = {key: count for key, count in self._days.items() if self._trusted(key[1], unit)}
            periods = {_start(day, unit) for day, _ in usable}
            if sum(usable.values()) >= (1 - _MOST_LEFT_OUT) * self._days.total() and len(periods) <= _MOST_PERIODS:
                self.unit = unit if len(periods) > 1 else None
                return

    def period(self, published: str, unit: str | None) -> str | None:
        """Give the first day of a comment's period, or `None` if its time is unknown or too rough."""
        day = day_of(published)
        return _start(day, self.unit).isoformat() if day and self.unit and self._trusted(unit, self.unit) else None
