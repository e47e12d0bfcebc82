"""The arrays of one call: on one device, ordered on one stream, and safe from what is written."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gpumath.arrays.layout import reach
from gpumath.arrays.libraries import NUMPY, Form, GpuLibrary, Library, adopt
from gpumath.arrays.numbers import name_of


class Operand(NamedTuple):
    """`array` keeps the memory alive."""

    library: Library
    array: Any
    form: Form
    address: int

    def overlaps(self, other: "Operand") -> bool:
        """Whether the two may share a byte."""
        low, high = reach(self.form, self.array.itemsize)
        their_low, their_high = reach(other.form, other.array.itemsize)
        return low - their_high < other.address - self.address < high - their_low

    def copied(self) -> "Operand":
        """The same values in new memory."""
        return described(self.library, self.library.copy(self.array))


def described(library: Library, array: Any) -> Operand:
    """An array that is known to be that library's."""
    return Operand(library, array, library.form(array), library.address(array))


def read(value: Any, chief: Library | None) -> Operand:
    """An input. On a GPU, DLPack hands it to the `chief` library, whose stream waits for it."""
    library, array = adopt(value)
    own = described(library, library.readable(array))
    if chief is not library and own.form.device is not None and isinstance(chief, GpuLibrary):
        return described(chief, chief.module.from_dlpack(own.array))
    return own


def written(value: Any) -> Operand:
    """An `out`."""
    library, array = adopt(value)
    library.will_write(array)
    return described(library, array)


def chief_of(operands: Sequence[Operand]) -> Library:
    """The library that makes the results."""
    return operands[0].library if operands else NUMPY


def device_of(forms: Sequence[Form]) -> int | None:
    """Raises ValueError unless they are all on one."""
    devices = list(dict.fromkeys(form.device for form in forms)) or [None]
    if len(devices) > 1:
        places = " and ".join("the CPU" if own is None else f"GPU {own}" for own in devices)
        raise ValueError(f"the arrays lie on {places}, and none is moved; put them on one device")
    return devices[0]


def check_out(form: Form, dtype: str, shape: Sequence[int]) -> None:
    """Raises unless an array can take a result."""
    if name_of(form.dtype) != dtype:
        raise TypeError(f"out is of {name_of(form.dtype)}, but the result is of {dtype}")
    if tuple(form.shape) != tuple(shape):
        raise ValueError(f"out has the shape {tuple(form.shape)}, but the result {tuple(shape)}")
    if all(shape) and any(n > 1 and not step for n, step in zip(shape, form.strides, strict=True)):
        raise ValueError("out is a broadcast view, whose elements share their memory")
