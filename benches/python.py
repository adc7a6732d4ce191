"""Measures what a run costs from Python against the command, and fails if that is over the target.

    python benches/python.py target/release/sandtable

It needs the package to be installed. Each figure is the median of some rounds, in which the two take turns.
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile

TARGET = 1.05
ROUNDS = 7
RUNS = {"raging-storm/duke-of-boots": 10_000, "overlord/campaign": 50_000, "ancients/marathon": 20_000}
SCRIPT = "import json, sys, sandtable; print(json.dumps(sandtable.run(*sys.argv[1:]).summary))"


def spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str]) -> tuple[float, str]:
    """The seconds of CPU of a whole process, and the fingerprint that it prints."""
    with tempfile.TemporaryDirectory() as folder:
        before = spent()
        done = subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return spent() - before, json.loads(done.stdout)["fingerprint"]


def main() -> int:
    program = os.path.abspath(sys.argv[1])
    is_met = True
    for scenario, playouts in RUNS.items():
        costs = []
        ratios = []
        for _ in range(ROUNDS):
            theirs, expected = measure([program, "run", scenario, "-n", str(playouts), "--json"])
            ours, fingerprint = measure([sys.executable, "-c", SCRIPT, scenario, str(playouts)])
            is_met &= fingerprint == expected
            costs.append(theirs)
            ratios.append(ours / theirs)
        ratio = statistics.median(ratios)
        is_met &= ratio <= TARGET
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        cost = statistics.median(costs)
        print(f"{scenario}, {playouts} playouts: {cost:.1f} s, and from Python {ratio:.3f} times ({spread})")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
