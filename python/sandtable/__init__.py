"""A Monte Carlo balance simulator for wargame scenarios.

Each function is the command of its name, and gives the same results. `run` is the place to start.
"""

from ._commands import advise, calibrate, check, compare, fit, run, sweep, tune, validate
from ._errors import Fault, InputError, Interrupted, OutputError, Remark, SandtableError
from ._folders import Advice, Calibration, Comparison, FolderResult, Run, Sweep, Tuning, open
from ._native import VERSION
from ._results import Check, Fit, Replay, Result, Validation
from ._watching import events, replay

__version__ = VERSION
__all__ = [
    "Advice",
    "Calibration",
    "Check",
    "Comparison",
    "Fault",
    "Fit",
    "FolderResult",
    "InputError",
    "Interrupted",
    "OutputError",
    "Remark",
    "Replay",
    "Result",
    "Run",
    "SandtableError",
    "Sweep",
    "Tuning",
    "Validation",
    "advise",
    "calibrate",
    "check",
    "compare",
    "events",
    "fit",
    "open",
    "replay",
    "run",
    "sweep",
    "tune",
    "validate",
]
