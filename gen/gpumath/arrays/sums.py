"""Exact sums along axes. On a GPU they run the device code of <gpumath/reduce.hpp>.

A kernel takes one struct, which templates/python/call.j2 declares as `sum_job`.
"""

import math
import struct
from collections.abc import Callable, Sequence
from ctypes import c_void_p
from functools import cache, lru_cache
from typing import Any, NamedTuple

from numpy.lib.array_utils import normalize_axis_tuple

from gpumath.arrays import compilers, layout
from gpumath.arrays.driver import Gpu, gpu_of
from gpumath.arrays.layout import Axis
from gpumath.arrays.libraries import Form, GpuLibrary, Library
from gpumath.arrays.numbers import name_of
from gpumath.arrays.operands import check_out, described, device_of, read, written
from gpumath.arrays.table import Sum, Table
from gpumath.base.templates import render

# As reduce.hpp shares the work out. Any other way gives the same results.
_SHORT_ROW, _WARP_ROW, _MOST_SHARED_ROWS, _LEAST_PART = 64, 1024, 1024, 8192
_THREAD_ROW, _THREAD_ROW_OF_F64 = 768, 128
_TEAM_THREADS, _ROW_THREADS, _WARPS = 256, 64, 8
_MOST_BLOCKS, _MOST_LAYERS = 1 << 20, 65535

Run = Callable[[int, int], None]  # takes the addresses of the terms and of the results


def _words(terms: Axis, parts: int, axes: Sequence[Axis]) -> bytes:
    words = [terms.extent, *terms.strides, parts, len(axes)]
    words += [word for axis in axes for word in (axis.extent, *axis.strides)]
    return struct.pack(f"{len(words)}q", *words)


def _covering(count: int, each: int) -> int:
    return -(-count // each)


@cache
def _host_kernel(own: Sum) -> Callable[[bytes], object]:
    return compilers.for_host(own.total, render("python/sum_host.c.j2", sum=own)).run


def _on_host(own: Sum, terms: Axis, axes: Sequence[Axis]) -> Run:
    kernel, words = _host_kernel(own), _words(terms, 0, axes)

    def run(x: int, results: int) -> None:
        kernel(struct.pack("3Q", x, results, 0) + words)

    return run


@cache
def _gpu_kernel(gpu: Gpu, own: Sum, rank: int, name: str) -> c_void_p:
    source = render("python/sum_gpu.cu.j2", sum=own, rank=rank)
    return gpu.load(compilers.for_gpu(own.total, source, gpu.architecture), name)


def _on_gpu(library: GpuLibrary, device: int, own: Sum, terms: Axis, axes: Sequence[Axis]) -> Run:
    """The first axis has the rows, and the others count layers of those."""
    gpu, rows, columns = gpu_of(library, device), axes[0].extent, terms.extent
    layers = math.prod(axis.extent for axis in axes[1:])
    count = rows * layers
    size = own.total.inputs[0].size
    is_side_by_side = axes[0].strides[0] == size and rows >= _ROW_THREADS
    longest = min(rows // _SHORT_ROW, _THREAD_ROW if size < 8 else _THREAD_ROW_OF_F64)
    if columns <= max(_SHORT_ROW, longest) or (is_side_by_side and count >= 4 * _MOST_SHARED_ROWS):
        kernel, threads = _gpu_kernel(gpu, own, len(axes), "by_threads"), _ROW_THREADS
        parts, blocks = 0, _covering(rows, threads)
    else:
        kernel, threads = _gpu_kernel(gpu, own, len(axes), "by_teams"), _TEAM_THREADS
        resident = library.processors(device) * gpu.occupancy(kernel, threads)
        parts = max(1, min(resident // count, _covering(columns, _LEAST_PART)))
        parts *= columns > _WARP_ROW and count < _WARPS * resident
        blocks = rows * parts or _covering(rows, _WARPS)
    words, layers = _words(terms, parts, axes), min(layers, _MOST_LAYERS)
    grid, finish = (min(blocks, _MOST_BLOCKS), layers), _gpu_kernel(gpu, own, len(axes), "finish")

    def run(x: int, results: int) -> None:
        stream = library.stream(device)
        if parts <= 1:
            gpu.launch(kernel, grid, threads, stream, struct.pack("3Q", x, results, 0) + words)
            return
        scratch = library.empty((count, own.words), "int64", device)  # freed in the stream's order
        job = struct.pack("3Q", x, results, library.address(scratch)) + words
        gpu.clear(library.address(scratch), 8 * count * own.words, stream)
        gpu.launch(kernel, grid, threads, stream, job)
        gpu.launch(finish, (rows, layers), _ROW_THREADS, stream, job)

    return run


class _Plan(NamedTuple):
    dtype: str
    shape: tuple[int, ...]
    run: Run | None  # unless there are no results
    regrouped: Sequence[int] | None  # the order of axes for a copy, if the terms need one


@lru_cache(layout.PLANS)
def _plan(
    table: Table, library: Library, form: Form, axis: Any, keepdims: bool, dtype: Any, mode: str
) -> _Plan:
    given = name_of(form.dtype)
    own = table.choose_sum(given, given if dtype is None else name_of(dtype), mode)
    result, every = own.total.outputs[0], range(len(form.shape))
    summed = every if axis is None else normalize_axis_tuple(axis, len(every))
    kept = [at for at in every if at not in summed]
    extents = [1 if at in summed else n for at, n in enumerate(form.shape)]
    shape = tuple(extents if keepdims else [extents[at] for at in kept])

    strides = layout.strides_in(form, form.shape)
    by_stride = sorted(summed, key=lambda at: -abs(strides[at]))
    terms, *more = layout.loops(form.shape, by_stride, [strides])
    if not all(form.shape):
        terms, more = Axis(0, (0,)), []
    if more or not all(shape):
        return _Plan(result.dtype, shape, None, [*kept, *by_stride] if more else None)
    axes = layout.loops(extents, kept, [strides, layout.dense_strides(extents, kept, result.size)])
    if form.device is not None and isinstance(library, GpuLibrary):
        return _Plan(result.dtype, shape, _on_gpu(library, form.device, own, terms, axes), None)
    return _Plan(result.dtype, shape, _on_host(own, terms, axes), None)


def total(
    table: Table, value: Any, axis: Any, keepdims: bool, dtype: Any, mode: str, out: Any
) -> Any:
    """The kernels write dense results, which `out` then takes."""
    target = None if out is None else written(out)
    x = read(value, target and target.library)
    library = x.library
    plan = _plan(table, library, x.form, axis, keepdims, dtype, mode)
    if target:
        device_of([target.form, x.form])
        check_out(target.form, plan.dtype, plan.shape)
    if plan.regrouped:  # no one stride leads through all the terms of a sum
        dense = library.copy(library.permuted(x.array, plan.regrouped))
        back = [plan.regrouped.index(at) for at in range(len(plan.regrouped))]
        x = described(library, library.permuted(dense, back))
        plan = _plan(table, library, x.form, axis, keepdims, dtype, mode)
    maker = target.library if target else library
    result = maker.empty(plan.shape, plan.dtype, x.form.device)
    if plan.run:
        plan.run(x.address, maker.address(result))
    if not target:
        return result
    target.array[...] = result
    return out
