"""The loops that visit broadcast arrays: as few as can be, with the densest innermost."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gpumath.arrays.libraries import Form

PLANS = 4096  # how many layouts are remembered, each with all that follows from it


class Axis(NamedTuple):
    """One loop. It has a stride in bytes for each array."""

    extent: int
    strides: tuple[int, ...]


def strides_in(form: Form | None, shape: Sequence[int]) -> list[int]:
    """In bytes, when broadcast to the shape. None stands for a number."""
    pairs = zip(form.shape, form.strides, strict=True) if form else ()
    own = [step * form.unit * (n > 1) for n, step in pairs] if form else []
    return [0] * (len(shape) - len(own)) + own


@lru_cache(PLANS)
def reach(form: Form, size: int) -> tuple[int, int]:
    """From an array's address to the lowest byte that it has, and to just past the highest."""
    ends = [
        (n - 1) * step for n, step in zip(form.shape, strides_in(form, form.shape), strict=True)
    ]
    return sum(end for end in ends if end < 0), sum(end for end in ends if end > 0) + size


def order_of(forms: Sequence[Form], shape: Sequence[int]) -> list[int]:
    """The axes from the outermost in, as the first array that is not broadcast has them."""
    for form in forms:
        strides = strides_in(form, shape)
        if all(step or n == 1 for n, step in zip(shape, strides, strict=True)):
            long = [axis for axis, n in enumerate(shape) if n > 1]
            by_stride = iter(sorted(long, key=lambda axis: -abs(strides[axis])))
            return [next(by_stride) if n > 1 else axis for axis, n in enumerate(shape)]
    return list(range(len(shape)))


def dense_strides(shape: Sequence[int], order: Sequence[int], size: int) -> list[int]:
    """Those of a new array with its axes in that order."""
    strides = [0] * len(shape)
    for axis in reversed(order):
        strides[axis], size = size, size * shape[axis]
    return strides


def loops(
    shape: Sequence[int], order: Sequence[int], strides: Sequence[Sequence[int]]
) -> list[Axis]:
    """From the innermost out, and at least one. Axes that continue each other become one."""
    axes: list[Axis] = []
    for at in (own for own in reversed(order) if shape[own] != 1):
        steps = tuple(own[at] for own in strides)
        if axes and steps == tuple(step * axes[-1].extent for step in axes[-1].strides):
            axes[-1] = Axis(axes[-1].extent * shape[at], axes[-1].strides)
        else:
            axes.append(Axis(shape[at], steps))
    return axes or [Axis(1, (0,) * len(strides))]
