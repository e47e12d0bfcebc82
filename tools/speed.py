"""Times the correctly rounded functions beside the vendor's on the GPU, and prints markdown tables.

`tools/speed.py sm_90` builds for that architecture, without running if there is no GPU.
"""

import statistics
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from gpumath import evidence, paths
from gpumath.backends import cuda_device
from gpumath.build import Step, building
from gpumath.headers import render_headers
from gpumath.installed import Installed
from gpumath.load import load_specs
from gpumath.model import Function
from gpumath.resolve import Library, resolve

FAMILIES = ("correct", "half_correct")
MISSING_TOOL = 3

Numbers = Mapping[tuple[str, str], list[float]]  # by function and measure


def case(function: Function) -> str:
    """A line of cases.def. The vendor's function of doubles has the operation's own name."""
    names = ["x", "y"][: len(function.signature.parameters)]
    ours, theirs = (f"{name}({', '.join(names)})" for name in (function.symbol, function.twin))
    wide = f"{function.entry.operation}({', '.join(f'(double){name}' for name in names)})"
    if function.type.name == "f32":
        return f"SINGLE({function.symbol}, {len(names)}, {ours}, {theirs}, {wide})"
    return f"HALF({function.symbol}, {function.type.name}, (float){wide}, {ours}, {theirs})"


def build(library: Library, functions: Sequence[Function], arch: str) -> Path:
    """The program, in the cache."""
    nvcc = Installed(library.catalog).require("cuda")[0]
    sources = render_headers(library) | {"cases.def": "\n".join(map(case, functions)) + "\n"}
    sources["speed.cu"] = Path(__file__).with_suffix(".cu").read_text(encoding="utf-8")
    command = [*nvcc.program, f"-arch={arch}", "--extended-lambda"]
    with building(sources) as builder:
        outcome = builder.one(Step(command, ["speed.cu"], nvcc.label))
    if outcome.path is None:
        sys.exit(outcome.log)
    return outcome.path


def single_table(functions: Sequence[Function], numbers: Numbers) -> Iterator[str]:
    """The vendor's worst error is that of our function without a suffix, which calls it."""
    runs = (run for record in evidence.read(paths.EVIDENCE.parent).values() for run in record.runs)
    worst = {r.function: r.worst_ulp for r in runs if r.full and r.on.platform == "cuda"}
    theirs_columns = "CUDA's worst ULP | Its misrounded inputs"
    yield f"| `f32` | {theirs_columns} | Streaming | Arithmetic | Beside `double` |"
    yield "| --- | --- | --- | --- | --- | --- |"
    rows = []
    for function in functions:
        (ours, theirs, wide), stream = (numbers[function.symbol, way] for way in ("loop", "stream"))
        rows.append([min(stream[:2]) / min(stream[2:]), ours / theirs, ours / wide])
        count = "".join(f"{n:,.0f}" for n in numbers.get((function.symbol, "misrounded"), []))
        cells = [f"{worst[function.symbol.removesuffix('_rn')]:.2f}", count]
        cells += [f"{ratio:.2f}" for ratio in rows[-1]]
        yield f"| `{function.entry.operation}` | {' | '.join(cells)} |"
    means = (f"{statistics.geometric_mean(column):.2f}" for column in zip(*rows, strict=True))
    yield f"| Geometric mean | | | {' | '.join(means)} |"


def half_table(functions: Sequence[Function], numbers: Numbers) -> Iterator[str]:
    """Operations against types."""
    rows: dict[str, dict[str, str]] = {}
    for function in functions:
        ours, theirs = numbers[function.symbol, "loop"]
        rows.setdefault(function.entry.operation, {})[function.type.name] = f"{ours / theirs:.2f}"
    types = list(next(iter(rows.values())))
    yield f"| To nearest | {' | '.join(f'`{name}`' for name in types)} |"
    yield "| --- |" + " --- |" * len(types)
    yield from (f"| `{name}` | {' | '.join(row.values())} |" for name, row in rows.items())


def main(arch: str | None = None) -> int:
    """Returns the exit code."""
    library = resolve(load_specs())
    functions = [f for f in library.public() if f.family in FAMILIES and f.twin]
    program = build(library, functions, arch or cuda_device() or "sm_90")
    if not cuda_device():
        print(f"speed.py: built {program}, but there is no NVIDIA GPU to run it", file=sys.stderr)
        return MISSING_TOOL
    device, *lines = subprocess.check_output([program], text=True).splitlines()
    numbers = {(name, way): list(map(float, rest)) for name, way, *rest in map(str.split, lines)}
    print(f"Our time over theirs, on {device}.\n")
    print(*single_table([f for f in functions if f.type.name == "f32"], numbers), "", sep="\n")
    print(*half_table([f for f in functions if f.type.name != "f32"], numbers), sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
