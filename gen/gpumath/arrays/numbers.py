"""The names of element types, and the bits of Python's numbers in them."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import ml_dtypes  # noqa: F401 (it teaches NumPy the names of bfloat16 and the small floats)
import numpy as np

# The types that a Python number has where nothing else decides, each with its rank.
NATURAL: Mapping[type, Mapping[str, int]] = {
    bool: {"bool": 2},
    int: {"int64": 2, "float64": 1},
    float: {"float64": 2},
    complex: {"complex128": 2},
}


def name_of(dtype: Any) -> str:
    """That of NumPy's or PyTorch's dtype, or of whatever NumPy takes for one."""
    if type(dtype).__module__ == "torch":
        return str(dtype).removeprefix("torch.")
    return str(np.dtype(dtype))


@cache
def size_of(dtype: str) -> int:
    """In bytes."""
    return np.dtype(dtype).itemsize


def bits_of(number: complex, dtype: str) -> bytes:
    """Raises ValueError unless the type holds it exactly."""
    return _bits_of(number, dtype, repr(number))  # which tells the two zeros apart


@lru_cache(1024)
def _bits_of(number: complex, dtype: str, shown: str) -> bytes:
    with suppress(OverflowError, TypeError, ValueError), np.errstate(all="ignore"):
        held = np.array(number, dtype)
        back = held.item()
        if back == number or (back != back and number != number):
            return held.tobytes()
    raise ValueError(
        f"{shown} is not exactly a value of {dtype}, and nothing is cast; round it first"
    )
