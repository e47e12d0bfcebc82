"""What a generated module calls, while Triton compiles a kernel."""

import hashlib
from typing import Any

import triton.language as tl

from gpumath import __version__
from gpumath.arrays.compilers import search_path
from gpumath.arrays.numbers import name_of, size_of
from gpumath.arrays.table import Given, Table
from gpumath.base import includes
from gpumath.base.templates import render
from gpumath.triton.words import builtin, from_word, linked, name_of_type, to_word, word_bits

TABLES: dict[str, Table] = {}


def open_table(module: str, name: str) -> str:
    """A key for the table beside a module. It is a hash of the headers too, since it becomes part
    of the key under which Triton keeps a compiled kernel."""
    table = Table(module, name)
    own = sorted(str(path.relative_to(table.include)) for path in table.include.rglob("*.*"))
    texts = includes.follow(own, search_path(table.include)).values()
    parts = (__version__, table.path.read_text(encoding="utf-8"), *texts)
    key = hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
    TABLES[key] = table
    return key


def _given(value: Any) -> Given:
    if isinstance(value, tl.tensor):
        return name_of_type(value.dtype)
    if not isinstance(value, float | int):
        raise TypeError(f"a {type(value).__name__} is neither a tensor nor a real number")
    return type(value)


def plain(value: Any) -> Any:
    """A constant without Triton's wrapper."""
    return value.value if isinstance(value, tl.constexpr) else value


@builtin
def call(*arguments: Any, _semantic: Any = None) -> Any:
    """Takes a table's key, an operation, its rounding, dtype and source, and then its values."""
    key, name, rounding, dtype, source, *values = map(plain, arguments)
    values = [value for value in values if value is not None]
    given = [*map(_given, values)]
    if source is not None:
        given[0], held = name_of(source), given[0]
        if held != f"uint{8 * size_of(name_of(source))}":
            raise TypeError(f"the bits of {given[0]} must be unsigned and as wide, not {held}")
    is_name = isinstance(dtype, str)
    named = None if dtype is None else name_of_type(dtype)
    function = TABLES[key].choose(name, given, named, rounding)

    pairs = zip(values, function.inputs, strict=True)
    words = [to_word(value, port.dtype, _semantic) for value, port in pairs]
    outputs = [word_bits(port.dtype) for port in function.outputs]
    text = render("python/words.cu.j2", function=function)
    given_back = zip(
        linked(function, text, words, outputs, _semantic), function.outputs, strict=True
    )
    results = [from_word(word, port.dtype, is_name, _semantic) for word, port in given_back]
    return results[0] if len(results) == 1 else tl.tuple(results)
