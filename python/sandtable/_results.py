"""The results that are no folder."""

from __future__ import annotations

import dataclasses
import html
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _frames
from ._errors import Remark

if TYPE_CHECKING:
    from polars import DataFrame

# Links within the page must not lead to the notebook's own address, and those to the folder lead nowhere.
_IN_A_FRAME = '<base href="about:srcdoc"><style>p:has(a[href^="replays/"]) { display: none }</style>'


class Result:
    """What a command found. It prints as the command's text, and a notebook shows its page if it has one."""

    def __init__(self, summary: dict[str, Any], text: str, page: str | None = None) -> None:
        #: What the command prints with `--json`.
        self.summary = summary
        #: The report as one HTML document.
        self.page = page
        self._text = text

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        if self.page is None:
            return f"<pre>{html.escape(repr(self))}</pre>"
        page = self.page.replace("</head>", _IN_A_FRAME + "</head>", 1)
        style = "width: 100%; height: 640px; border: 0; resize: vertical"
        # The frame keeps the page's styles apart from the notebook's.
        frame = f'<iframe title="sandtable" sandbox="allow-scripts" style="{style}"'
        return f'{frame} srcdoc="{html.escape(page)}"></iframe>'


class Fit(Result):
    """Both sides' fitted players."""

    @cached_property
    def mix(self) -> DataFrame:
        """A row for each policy that a side draws from: `side`, `name` and `share`."""
        mixes = self.summary["players"]["mix"].items()
        rows = [{"side": side, **member} for side, members in mixes for member in members]
        return _frames.from_rows(rows, side=str, name=str, share=float)


class Check(Result):
    """A suite that has been tested. It is true if every case passed."""

    @property
    def passed(self) -> bool:
        """Whether every case passed."""
        return bool(self.summary["passed"])

    def __bool__(self) -> bool:
        return self.passed

    @cached_property
    def cases(self) -> DataFrame:
        """A row for each case: `name`, `passed`, `unchanged`, and the `score` with `low` and `high`."""
        rows = []
        for case in self.summary["cases"]:
            score = case["summary"]["score"]
            rows.append({**case, **score, "score": score["value"]})
        return _frames.from_rows(
            rows, name=str, passed=bool, unchanged=bool, score=float, low=float, high=float
        )


class Validation(Result):
    """All that is wrong with a scenario. It is true if that has no fault."""

    @property
    def valid(self) -> bool:
        """Whether it has no fault."""
        return bool(self.summary["valid"])

    def __bool__(self) -> bool:
        return self.valid

    @cached_property
    def faults(self) -> DataFrame:
        """A row for each fault, with the fields of a `Remark`."""
        return self._remarks("faults")

    @cached_property
    def warnings(self) -> DataFrame:
        """The same for what is legal but suspect."""
        return self._remarks("warnings")

    def _remarks(self, key: str) -> DataFrame:
        columns = {field.name: int if field.name == "line" else str for field in dataclasses.fields(Remark)}
        return _frames.from_rows(self.summary[key], **columns)


class Replay(Result):
    """One playout. It prints as its log, and a notebook shows it on its map."""

    @property
    def outcome(self) -> dict[str, Any]:
        """Its row of a run's `playouts`."""
        return dict(self.summary["outcome"])

    @cached_property
    def events(self) -> DataFrame:
        """A row for each event, with the columns that `events` gives."""
        return _frames.from_events(self.outcome["playout"], self.summary["events"])
