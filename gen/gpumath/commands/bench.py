"""`bench`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from gpumath.base.errors import BadInputError, MissingError
from gpumath.bench import contenders, counts, families, host, timing
from gpumath.bench.record import record_benchmark
from gpumath.checks.backends import BACKENDS, choose_backend
from gpumath.commands.common import (
    common,
    finish,
    give_report,
    open_for,
    record_option,
)
from gpumath.commands.reports import bench as report
from gpumath.commands.text import progress
from gpumath.evidence.records import Setup
from gpumath.model.functions import Function
from gpumath.model.library import Library
from gpumath.model.platforms import DEVICES
from gpumath.model.targets import Target
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.installed import Installed

_GPUS = [name for name, kind in BACKENDS.items() if kind.is_gpu]
_HOST = "host"


def _counted_targets(installed: Installed, names: Sequence[str]) -> dict[Target, Toolchain]:
    """Without names, each architecture once, with the newest SDK that has it."""
    pairs = [pair for name in names for pair in installed.matching(name)]
    if not names:
        chains = sorted(
            (c for own in DEVICES for c in installed.find(own)), key=lambda c: c.version
        )
        pairs = [(toolchain, target) for toolchain in chains for target in toolchain.targets()]
    pairs = [
        (c, t) for c, t in pairs if t.platform.is_device and t.has_usual_compiler and not t.wave64
    ]
    if names and not pairs:
        raise BadInputError("'bench' takes the targets of nvcc and of HIP's clang")
    if not names:
        pairs = list({target.arch: (c, target) for c, target in pairs}.values())
    if not pairs:
        raise MissingError("no device compiler was found", DEVICES[0].remedy)
    return {target: toolchain for toolchain, target in sorted(pairs, key=lambda p: p[1].sort_key())}


def _unreadable(chosen: Mapping[Target, Toolchain]) -> list[Target]:
    """Those to skip for want of a disassembler. If that is all of them, counting says so."""
    found = [target for target, own in chosen.items() if not counts.is_readable(target, own)]
    return found if len(found) < len(chosen) else []


def _on_host(library: Library, functions: Sequence[Function], as_json: bool) -> None:
    toolchain = Installed(library.catalog).host()
    target = toolchain.targets()[0]
    timed = [function for function in functions if host.can_time(function, target)]
    if not timed:
        raise BadInputError("on the host, 'bench' times functions that take and give f32 or f64")
    rows = [
        row | {"target": str(target)}
        for row in host.time_functions(library, timed, toolchain, progress())
    ]
    skipped = [function.symbol for function in functions if function not in timed]
    data = {"ok": True, "device": "host", "results": rows, "skipped": skipped}
    built = " ".join([toolchain.label, *host.FLAGS])
    give_report(report.host_lines(rows, built, skipped), data, library.shown, as_json)


@click.command("bench")
@click.argument("names", nargs=-1)
@common
@click.option(
    "--target", "targets", multiple=True, metavar="T", help="Count for T, or all that start so."
)
@click.option("--counts", "only_counts", is_flag=True, help="Only count, though there is a GPU.")
@click.option("--on", type=click.Choice([*_GPUS, _HOST]), help="Time there, or fail.")
@click.option(
    "--rivalled", is_flag=True, help="Only functions with a vendor equivalent or a baseline."
)
@record_option
def command(names: tuple[str, ...], as_json: bool, depfile: Path | None, **options: Any) -> None:
    """Time functions beside the vendor's on the GPU. Without one, count instructions and registers.

    NAMES may be globs or families.
    """
    if options["on"] == _HOST and any(options[key] for key in ("record", "targets", "only_counts")):
        raise click.UsageError("--on host takes no --record, --target or --counts")
    workspace, functions = open_for(names, options, timed=True)
    library, targets = workspace.library, options["targets"]
    functions = [f for f in functions if f.equivalent or f.baselines or not options["rivalled"]]
    if options["on"] == _HOST:
        _on_host(library, functions, as_json)
        finish(workspace, True, depfile)
    installed, bars = Installed(library.catalog), progress()
    backend = None
    if options["on"] or options["record"]:
        name = options["on"] or next((n for n in _GPUS if BACKENDS[n].is_present()), _GPUS[0])
        backend = choose_backend(installed, name, "".join(targets[:1]))
    elif not targets and not options["only_counts"]:
        backend = choose_backend(installed, None, "")
    if backend and backend.is_gpu:
        chosen = {backend.target: backend.toolchain}
    else:
        backend, chosen = None, _counted_targets(installed, targets)
    skipped = _unreadable(chosen)
    chosen = {target: own for target, own in chosen.items() if target not in skipped}
    plans = {t: (c, contenders.cases(workspace.whole, functions, t, c)) for t, c in chosen.items()}
    counted = counts.count(library, plans, bars)
    device = ""
    timed: Mapping[str, timing.Timing] = {}
    if backend:
        listed = plans[backend.target][1]
        program = timing.build(library, listed, backend, bars)
        device, timed = timing.run(program, listed, bars)
    rows = [
        {
            "function": symbol,
            "target": str(target),
            "counts": {label: asdict(count) for label, count in own.items()},
            **timed.get(symbol, {}),
        }
        for target, found in counted.items()
        for symbol, own in found.items()
    ]
    whole = workspace.whole
    programs = [own for own in families.with_benchmarks(whole) if own.name in names or not names]
    of_families = {f.name: families.measure(whole, f, backend) for f in programs if backend}
    if backend and options["record"]:
        families.record(workspace.store, whole, backend, device, of_families)
        setup = Setup(backend.target, backend.toolchain.label, device)
        record_benchmark(workspace.store, library, setup, rows)
        workspace.refresh()
    named = [row | {"function": library.functions[row["function"]].label} for row in rows]
    data: dict[str, Any] = {
        "ok": True,
        "device": device or None,
        "results": rows,
        "skipped": list(map(str, skipped)),
        "families": {name: [row._asdict() for row in own] for name, own in of_families.items()},
        "untimed": [own.symbol for own in functions if not contenders.can_be_timed(own)],
    }
    lines = [
        *report.lines(named, device, skipped),
        *report.family_lines(of_families, data["untimed"]),
    ]
    give_report(lines, data, library.shown, as_json)
    finish(workspace, True, depfile)
