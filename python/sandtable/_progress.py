"""Where a call's progress is shown."""

from __future__ import annotations

import shutil
import sys
from typing import Any


class Progress:
    """Shows nothing."""

    def show(self, bars: list[str]) -> None:
        """Replaces what it showed last. With no bars, it leaves nothing behind."""


class _Terminal(Progress):
    """One line of standard error, which is written over."""

    def __init__(self) -> None:
        self._line = ""

    def show(self, bars: list[str]) -> None:
        # The last bar is that of the work in hand.
        line = "".join(bars[-1:])[: shutil.get_terminal_size().columns - 1]
        if line != self._line:
            width = len(self._line)
            self._line = line
            sys.stderr.write(f"\r{line:{width}}\r")
            sys.stderr.flush()


class _Notebook(Progress):
    """One output of the cell, which is updated."""

    def __init__(self) -> None:
        self._output: Any = None
        self._bars: list[str] = []

    def show(self, bars: list[str]) -> None:
        if bars == self._bars:
            return
        self._bars = bars
        shown = {"text/plain": "\n".join(bars)}
        if self._output is None:
            self._output = sys.modules["IPython.display"].display(shown, raw=True, display_id=True)
        else:
            self._output.update(shown, raw=True)


def chosen(wanted: bool | None) -> Progress:
    """With None, progress is shown in a notebook or on a terminal, and nowhere else."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if wanted is not False and hasattr(shell, "kernel"):
        return _Notebook()
    is_terminal = sys.stderr is not None and sys.stderr.isatty()
    return _Terminal() if (is_terminal if wanted is None else wanted) else Progress()
