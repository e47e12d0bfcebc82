"""Runs one function over the loops of a layout, on the host or on a GPU.

A kernel takes one struct, which templates/python/call.j2 declares: a slot for each array's
address or each number's bits, the inputs first, and then the loops.
"""

import math
import struct
from collections.abc import Callable, Sequence
from ctypes import c_void_p
from functools import cache

from gpumath.arrays import compilers
from gpumath.arrays.driver import Gpu, gpu_of
from gpumath.arrays.layout import Axis
from gpumath.arrays.libraries import GpuLibrary
from gpumath.arrays.table import Function
from gpumath.base.templates import render

SLOT = 16  # bytes
THREADS = 256
PACK = 16  # the bytes of the widest load

Slot = int | bytes
Run = Callable[[Sequence[Slot]], None]


def _slots(slots: Sequence[Slot]) -> bytes:
    return b"".join(
        [s.to_bytes(SLOT, "little") if isinstance(s, int) else s.ljust(SLOT, b"\0") for s in slots]
    )


def _words(numbers: Sequence[bool], axes: Sequence[Axis]) -> bytes:
    words = [sum(is_number << at for at, is_number in enumerate(numbers)), len(axes)]
    words += [word for axis in axes for word in (axis.extent, *axis.strides)]
    return struct.pack(f"{len(words)}q", *words)


@cache
def _host_kernel(function: Function) -> Callable[[bytes], object]:
    return compilers.for_host(function, render("python/host.c.j2", function=function)).run


def on_host(function: Function, numbers: Sequence[bool], axes: Sequence[Axis]) -> Run:
    """`numbers` says which slots hold no address."""
    kernel, words = _host_kernel(function), _words(numbers, axes)

    def run(slots: Sequence[Slot]) -> None:
        kernel(_slots(slots) + words)

    return run


def _packs(width: int) -> int:
    """For each thread. A second keeps more bytes in flight, but over eight elements of a long
    function are slower."""
    return 1 if width >= 8 else 2


def gpu_source(function: Function, kinds: Sequence[str], rank: int, width: int) -> str:
    """A thread takes packs of `width` elements. It reads each operand by its kind: a `number`,
    `one` element for the whole pack, or a `pack`."""
    shape = {"rank": rank, "width": width, "packs": _packs(width), "threads": THREADS}
    return render("python/gpu.cu.j2", function=function, kinds=kinds, **shape)


@cache
def _gpu_kernel(
    gpu: Gpu, function: Function, kinds: tuple[str, ...], rank: int, width: int
) -> c_void_p:
    source = gpu_source(function, kinds, rank, width)
    return gpu.load(compilers.for_gpu(function, source, gpu.architecture), "run")


def _widest(sizes: Sequence[int], axes: Sequence[Axis]) -> int:
    """Packs need rows that are dense or repeat one element, and that all start alike."""
    width, (inner, *outer) = PACK // max(sizes), axes
    for at, (size, step) in enumerate(zip(sizes, inner.strides, strict=True)):
        if step and (step != size or any(axis.strides[at] % (size * width) for axis in outer)):
            return 1
    return width if inner.extent >= width else 1


def on_gpu(
    library: GpuLibrary,
    device: int,
    function: Function,
    numbers: Sequence[bool],
    axes: Sequence[Axis],
) -> Run:
    """On the stream that is current when it runs."""
    gpu, words = gpu_of(library, device), _words(numbers, axes)
    sizes = [port.size for port in (*function.inputs, *function.outputs)]
    widest, steps = _widest(sizes, axes), axes[0].strides
    packed = [(at, size * widest) for at, size in enumerate(sizes) if steps[at]]

    @cache
    def launch_of(width: int) -> tuple[c_void_p, int]:
        kinds = tuple(
            "number" if is_number else "pack" if step and width > 1 else "one"
            for is_number, step in zip(numbers, steps, strict=True)
        )
        packs = -(-axes[0].extent // width) * math.prod(axis.extent for axis in axes[1:])
        blocks = -(-packs // (THREADS * _packs(width)))
        return _gpu_kernel(gpu, function, kinds, len(axes), width), blocks

    def run(slots: Sequence[Slot]) -> None:
        is_askew = any([slots[at] % alignment for at, alignment in packed])  # noqa: C419
        kernel, blocks = launch_of(1 if is_askew else widest)
        gpu.launch(kernel, (blocks, 1), THREADS, library.stream(device), _slots(slots) + words)

    return run
