"""Times the commands on this machine, and compares them with their targets.

Each figure is the median of several runs of the real command. Memory is the peak resident size of
its largest process. A cold run starts with an empty cache. Exits with 1 if a target is missed.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpumath.backends import cuda_device
from gpumath.build import cores

SWEPT = ("exp_f32", "sin_f32", "erfc_f32", "lgamma_f32", "sqrt_f32_rd")


@dataclass(frozen=True)
class Figure:
    """A measurement, or with `value` None one that this machine cannot make."""

    what: str
    value: float | None
    unit: str
    target: float | None = None

    @property
    def missed(self) -> bool:
        """Whether it was measured, and is past its target."""
        return self.value is not None and self.target is not None and self.value > self.target

    def __str__(self) -> str:
        value = "skipped" if self.value is None else f"{self.value:.3g} {self.unit}"
        target = "" if self.target is None else f"{self.target:g} {self.unit}"
        return f"| {self.what} | {value}{' MISSED' * self.missed} | {target} |"


def run(arguments: Sequence[str], cache: Path | None = None) -> tuple[float, float, str]:
    """The seconds, the megabytes and the output of one command."""
    environment = {**os.environ, **({"GPUMATH_CACHE": str(cache)} if cache else {})}
    with tempfile.TemporaryFile("w+") as output:
        start = time.monotonic()
        command = [sys.executable, "-m", "gpumath", *arguments]
        process = subprocess.Popen(command, stdout=output, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.monotonic() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        if process.returncode:
            sys.exit(f"{output.read()}gpumath {' '.join(arguments)} failed")
        return seconds, usage.ru_maxrss / 1024, output.read()


def generating(scratch: Path) -> Iterator[Figure]:
    """`generate` into a new folder each time, and `check` of that folder."""
    for command in ("generate", "check"):
        runs = [run([command, "--out", str(scratch / f"out{i}")]) for i in range(5)]
        yield Figure(f"`{command}`", statistics.median(r[0] for r in runs), "s", 2)
        yield Figure(f"`{command}`, memory", max(r[1] for r in runs), "MB", 200)


def verifying(scratch: Path) -> Iterator[Figure]:
    """The quick run on the host, and the slowest of some sweeps on the GPU."""
    for state in ("cold", "built"):
        seconds = run(["verify", "--on", "host"], scratch / "cache")[0]
        yield Figure(f"`verify --on host`, {state}", seconds, "s", 60)
    slowest = None
    if cuda_device():
        report = json.loads(run(["verify", "--on", "cuda", "--full", "--json", *SWEPT])[2])
        slowest = max(result["seconds"] for result in report["results"])
    yield Figure(f"All 2^32 inputs on the GPU, the slowest of {', '.join(SWEPT)}", slowest, "s", 5)


def main() -> int:
    """Prints a markdown table."""
    print(f"| On {cores()} cores | Measured | Target |\n| --- | --- | --- |")
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for part in (generating, verifying):
            for figure in part(Path(scratch)):
                print(figure, flush=True)
                missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
