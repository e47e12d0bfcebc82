"""What differs between NumPy, CuPy and PyTorch. The last two are imported by their users alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np

from gpumath.base.errors import MissingError

_DLPACK_CPU = 1


class Form(NamedTuple):
    """All that a plan needs of an array. `device` is the number of a GPU, or None."""

    dtype: Any
    shape: tuple[int, ...]
    strides: tuple[int, ...]
    unit: int  # of the strides, in bytes
    device: int | None


class Library(ABC):
    """Makes and describes the arrays of one library."""

    def readable(self, array: Any) -> Any:
        """An array whose memory holds its values. Raises if it may not be read."""
        return array

    def will_write(self, array: Any) -> None:  # noqa: B027
        """Raises if it may not be written."""

    @abstractmethod
    def form(self, array: Any) -> Form:
        """How it lies in memory."""

    @abstractmethod
    def address(self, array: Any) -> int:
        """That of the element whose indices are all 0."""

    @abstractmethod
    def empty(self, shape: Sequence[int], dtype: str, device: int | None) -> Any:
        """A new array in C's order."""

    def permuted(self, array: Any, axes: Sequence[int]) -> Any:
        """A view with the axes in another order."""
        return array.transpose(axes)

    def copy(self, array: Any) -> Any:
        """Its values in new memory, in C's order."""
        return array.copy()


class GpuLibrary(Library):
    """One whose arrays may lie on a GPU."""

    module: Any

    @abstractmethod
    def architecture(self, device: int) -> str:
        """Such as sm_90 or gfx942."""

    @abstractmethod
    def processors(self, device: int) -> int:
        """How many multiprocessors it has."""

    @abstractmethod
    def stream(self, device: int) -> int:
        """The handle of the current one."""


class NumPy(Library):
    """Other subclasses than the masked array count as plain arrays."""

    def readable(self, array: Any) -> Any:
        if type(array) is not np.ndarray and isinstance(array, np.ma.MaskedArray):
            raise TypeError("a masked array would lose its mask; pass its data")
        return array

    def will_write(self, array: Any) -> None:
        if not self.readable(array).flags.writeable:
            raise ValueError("out is read-only")

    def form(self, array: Any) -> Form:
        return Form(array.dtype, array.shape, array.strides, 1, None)

    def address(self, array: Any) -> int:
        return int(array.ctypes.data)

    def empty(self, shape: Sequence[int], dtype: str, device: int | None) -> Any:
        return np.empty(shape, dtype)


class CuPy(GpuLibrary):
    """For CUDA or for ROCm."""

    def __init__(self) -> None:
        self.module = import_module("cupy")

    def form(self, array: Any) -> Form:
        return Form(array.dtype, array.shape, array.strides, 1, array.data.device_id)

    def address(self, array: Any) -> int:
        return int(array.data.ptr)

    def empty(self, shape: Sequence[int], dtype: str, device: int | None) -> Any:
        with self.module.cuda.Device(device):
            return self.module.empty(shape, dtype)

    def architecture(self, device: int) -> str:
        runtime = self.module.cuda.runtime
        facts = runtime.getDeviceProperties(device)
        if runtime.is_hip:
            return str(facts["gcnArchName"].decode())
        return f"sm_{facts['major']}{facts['minor']}"

    def processors(self, device: int) -> int:
        return int(self.module.cuda.runtime.getDeviceProperties(device)["multiProcessorCount"])

    def stream(self, device: int) -> int:
        return int(self.module.cuda.get_current_stream(device).ptr)


class PyTorch(GpuLibrary):
    """For the CPU, CUDA or ROCm."""

    def __init__(self) -> None:
        self.module = import_module("torch")

    def readable(self, array: Any) -> Any:
        torch = self.module
        if (array.requires_grad and torch.is_grad_enabled()) or (
            torch.autograd.forward_ad.unpack_dual(array).tangent is not None
        ):
            raise RuntimeError(
                "the tensor needs a gradient, which gpumath does not compute; detach it, or make "
                "the call in a torch.autograd.Function"
            )
        if not (array.is_cuda or array.is_cpu) or array.layout != torch.strided or array.is_nested:
            found = f"{array.layout} on {array.device}"
            raise TypeError(f"a tensor must be dense and on the CPU or a GPU, not {found}")
        is_lazy = array.is_conj() or array.is_neg()
        return array.resolve_conj().resolve_neg() if is_lazy else array

    def will_write(self, array: Any) -> None:
        if self.readable(array) is not array:
            raise ValueError("out is a conjugated or negated view")
        self.module.autograd.graph.increment_version(array)  # a backward pass may have saved it

    def form(self, array: Any) -> Form:
        device = array.get_device() if array.is_cuda else None
        return Form(array.dtype, array.shape, array.stride(), array.itemsize, device)

    def address(self, array: Any) -> int:
        return int(array.data_ptr())

    def empty(self, shape: Sequence[int], dtype: str, device: int | None) -> Any:
        if not hasattr(self.module, dtype):
            raise TypeError(f"PyTorch has no {dtype}")
        return self.module.empty(shape, dtype=getattr(self.module, dtype), device=_place(device))

    def permuted(self, array: Any, axes: Sequence[int]) -> Any:
        return array.permute(axes)

    def copy(self, array: Any) -> Any:
        return array.clone(memory_format=self.module.contiguous_format)

    def architecture(self, device: int) -> str:
        facts = self.module.cuda.get_device_properties(device)
        return (
            str(facts.gcnArchName) if self.module.version.hip else f"sm_{facts.major}{facts.minor}"
        )

    def processors(self, device: int) -> int:
        return int(self.module.cuda.get_device_properties(device).multi_processor_count)

    def stream(self, device: int) -> int:
        # As Triton and Inductor get it. The public way builds an object, and takes microseconds.
        return int(self.module._C._cuda_getCurrentRawStream(device))


@cache
def _place(device: int | None) -> Any:
    return import_module("torch").device("cpu" if device is None else f"cuda:{device}")


NUMPY = NumPy()
_BY_CLASS: Mapping[tuple[str, str], Callable[[], Library]] = {
    ("numpy", "ndarray"): lambda: NUMPY,
    ("cupy", "ndarray"): cache(CuPy),
    ("torch", "Tensor"): cache(PyTorch),
}


@cache
def _of_class(kind: type) -> Library | None:
    names = ((base.__module__, base.__name__) for base in kind.__mro__)
    return next((_BY_CLASS[name]() for name in names if name in _BY_CLASS), None)


def adopt(value: Any) -> tuple[Library, Any]:
    """An array with its library. That of any other is viewed through DLPack, by NumPy or CuPy."""
    if library := _of_class(type(value)):  # type: ignore[arg-type]
        return library, value
    if not hasattr(value, "__dlpack_device__"):
        raise TypeError(f"a {type(value).__name__} is neither an array nor a number")
    if value.__dlpack_device__()[0] == _DLPACK_CPU:
        return NUMPY, np.from_dlpack(value)
    if not find_spec("cupy"):
        raise MissingError(f"a {type(value).__name__} on a GPU is read through CuPy", "install it")
    return adopt(import_module("cupy").from_dlpack(value))
