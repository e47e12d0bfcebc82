"""What a generated module calls. Whatever follows from types and shapes is planned once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from gpumath.arrays import elementwise, layout, sums
from gpumath.arrays.elementwise import Run, Slot
from gpumath.arrays.libraries import Form, GpuLibrary, Library
from gpumath.arrays.numbers import NATURAL, bits_of, name_of
from gpumath.arrays.operands import Operand, check_out, chief_of, device_of, read, written
from gpumath.arrays.table import Function, Given, Table


class _HasDlpack(Protocol):
    def __dlpack_device__(self) -> Any: ...


Array = TypeVar("Array", bound=_HasDlpack)
Number = complex | np.generic
_NUMBERS = (float, int, complex, np.generic)


class _Plan(NamedTuple):
    function: Function
    device: int | None
    shape: Sequence[int]  # of a new result, from its outermost axis in
    axes: Sequence[int] | None  # that make it the result, unless it is in C's order
    run: Run | None  # unless there are no elements


def _given(own: Form | type) -> Given:
    if isinstance(own, Form):
        return name_of(own.dtype)
    return (
        name_of(own) if issubclass(own, np.generic) else next(k for k in own.mro() if k in NATURAL)
    )


@lru_cache(layout.PLANS)
def _plan(
    table: Table,
    name: str,
    rounding: str | None,
    dtype: Any,
    library: Library,
    inputs: tuple[Form | type, ...],
    outs: tuple[Form, ...],
) -> _Plan:
    """The class of a number stands in `inputs` for its form."""
    forms = [*outs, *(own for own in inputs if isinstance(own, Form))]
    device = device_of(forms)
    named = None if dtype is None else name_of(dtype)
    function = table.choose(name, [*map(_given, inputs)], named, rounding)
    if outs and len(outs) != len(function.outputs):
        raise ValueError(f"{name} gives {len(function.outputs)} arrays, but out has {len(outs)}")
    shape = np.broadcast_shapes(*(form.shape for form in forms))
    for form, port in zip(outs, function.outputs, strict=False):
        check_out(form, port.dtype, shape)

    order = layout.order_of(forms, shape)
    strides = [layout.strides_in(own if isinstance(own, Form) else None, shape) for own in inputs]
    strides += [layout.strides_in(form, shape) for form in outs] or [
        layout.dense_strides(shape, order, port.size) for port in function.outputs
    ]
    loops = layout.loops(shape, order, strides)
    numbers = [isinstance(own, type) for own in inputs] + [False] * len(function.outputs)
    if not all(shape):
        run = None
    elif device is not None and isinstance(library, GpuLibrary):
        run = elementwise.on_gpu(library, device, function, numbers, loops)
    else:
        run = elementwise.on_host(function, numbers, loops)
    back = None if order == sorted(order) else [order.index(axis) for axis in sorted(order)]
    return _Plan(function, device, tuple(shape[axis] for axis in order), back, run)


def _apart(operand: Operand, outs: Sequence[Operand]) -> Operand:
    """An input may be an `out` itself. Any other overlap would change it before it is read."""
    for out in outs:
        is_itself = operand.address == out.address and operand.form == out.form
        if not is_itself and operand.overlaps(out):
            return operand.copied()
    return operand


def _slot(value: Any, dtype: str) -> Slot:
    if isinstance(value, Operand):
        return value.address
    return value.tobytes() if isinstance(value, np.generic) else bits_of(value, dtype)


class Functions:
    """Those of the table that lies beside a module."""

    def __init__(self, module: str, table: str) -> None:
        self._table = Table(module, table)

    def call(self, name: str, values: list[Any], rounding: str | None, dtype: Any, out: Any) -> Any:
        """Optional `values` that were not given are None."""
        while values and values[-1] is None:
            values.pop()
        outs = [] if out is None else [*map(written, out if isinstance(out, tuple) else [out])]
        arrays = outs.copy()
        for at, value in enumerate(values):
            if not isinstance(value, _NUMBERS):
                operand = read(value, arrays[0].library if arrays else None)
                values[at] = _apart(operand, outs) if outs else operand
                arrays.append(values[at])
        library = chief_of(arrays)
        forms: Any = tuple([own.form if isinstance(own, Operand) else type(own) for own in values])
        plan = _plan(
            self._table, name, rounding, dtype, library, forms, tuple([own.form for own in outs])
        )
        slots = [_slot(own, port.dtype) for own, port in zip(values, plan.function.inputs)]  # noqa: B905
        if outs:
            slots += [own.address for own in outs]
        else:
            results = [
                library.empty(plan.shape, p.dtype, plan.device) for p in plan.function.outputs
            ]
            slots += map(library.address, results)
            if plan.axes:
                results = [library.permuted(own, plan.axes) for own in results]
            out = results[0] if len(results) == 1 else tuple(results)
        if plan.run:
            plan.run(slots)
        return out

    def total(self, x: Any, axis: Any, keepdims: bool, dtype: Any, rounding: str, out: Any) -> Any:
        """The exact sum along an axis, several or all."""
        return sums.total(self._table, x, axis, keepdims, dtype, rounding, out)
