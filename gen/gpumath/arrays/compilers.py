"""Builds kernels on first use, through the cache that the commands have."""

import ctypes
import os
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gpumath.arrays.table import Function
from gpumath.arrays.vendors import vendor_of
from gpumath.base import paths
from gpumath.base.errors import GpumathError
from gpumath.model.platforms.host import HOST
from gpumath.model.toolchains import Toolchain
from gpumath.spec.data import load_catalog
from gpumath.toolchain.build import Builder, Step
from gpumath.toolchain.installed import Installed
from gpumath.toolchain.machine import RTC
from gpumath.toolchain.process import environment_flags


def search_path(include: Path) -> list[Path]:
    """A project's hand-written headers lie among the generated ones, or on CPATH."""
    return [include, *map(Path, filter(None, os.environ.get("CPATH", "").split(os.pathsep)))]


def _build(function: Function, source: str, step: Step) -> Path:
    with tempfile.TemporaryDirectory(prefix="gpumath-") as folder:
        builder = Builder(Path(folder), {step.inputs[0]: source}, search_path(function.include))
        outcome = builder.one(step)
    if outcome.path is None:
        raise GpumathError(f"gpumath: {function.callee} does not build:\n{outcome.log}")
    return outcome.path


@cache
def _host() -> Toolchain:
    return Installed(load_catalog(paths.SPECS)).host()


def for_host(function: Function, source: str) -> ctypes.CDLL:
    """With the flags under which `verify` runs the host, and then the user's CFLAGS."""
    host = _host()
    command = [word for word in host.command(host.targets()[0]) if word != "-c"]
    command = HOST.as_cpp(command) if function.is_cpp else command
    command += ["-shared", *environment_flags("CFLAGS")]
    step = Step(command, ["kernel.c"], host.label, ["-lm"])
    return ctypes.CDLL(str(_build(function, source, step)))


def for_gpu(function: Function, source: str, architecture: str, linkable: bool = False) -> Path:
    """Machine code from NVRTC or hipRTC, or if it is to be `linkable`, PTX or LLVM's bitcode."""
    vendor = vendor_of(architecture)
    compiler = vendor.compiler()
    flags: Sequence[str] = vendor.flags(architecture, linkable)
    release = f"{compiler.name} {compiler.stat().st_size}"
    step = Step([*RTC, str(compiler), "-w", "-std=c++17", *flags], ["kernel.cu"], release)
    return _build(function, source, step)
