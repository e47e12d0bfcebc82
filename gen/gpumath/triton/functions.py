"""What a generated module calls, while Triton compiles a kernel.

Values cross into a library as unsigned words of 32 or 64 bits, so no compiler on the way takes
them for floats.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

import triton.language as tl
from triton.language import core

from gpumath import __version__
from gpumath.arrays.compilers import search_path
from gpumath.arrays.numbers import bits_of, name_of, size_of
from gpumath.arrays.table import Function, Given, Table
from gpumath.base import includes
from gpumath.base.templates import render
from gpumath.triton.linking import library_of

_TYPES = {
    **{
        f"{sign}int{bits}": tl.dtype(f"{sign}int{bits}")
        for sign in ("", "u")
        for bits in (8, 16, 32, 64)
    },
    "bool": tl.int1,
    "float16": tl.float16,
    "bfloat16": tl.bfloat16,
    "float32": tl.float32,
    "float64": tl.float64,
    "float8_e4m3fn": tl.float8e4nv,
    "float8_e5m2": tl.float8e5,
    "float8_e4m3fnuz": tl.float8e4b8,
    "float8_e5m2fnuz": tl.float8e5b16,
}
_NAMES = {own.name: name for name, own in _TYPES.items()}

_tables: dict[str, Table] = {}


def open_table(module: str, name: str) -> str:
    """A key for the table beside a module. It is a hash of the headers too, since it becomes part
    of the key under which Triton keeps a compiled kernel."""
    table = Table(module, name)
    own = sorted(str(path.relative_to(table.include)) for path in table.include.rglob("*.*"))
    texts = includes.follow(own, search_path(table.include)).values()
    parts = (__version__, table.path.read_text(encoding="utf-8"), *texts)
    key = hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
    _tables[key] = table
    return key


def _unsigned(bits: int) -> Any:
    return _TYPES[f"uint{bits}"]


def _word_bits(dtype: str) -> int:
    return max(32, 8 * size_of(dtype))


def _to_word(value: Any, dtype: str, semantic: Any) -> Any:
    word = _unsigned(_word_bits(dtype))
    if not isinstance(value, tl.tensor):
        return semantic.scalar_constant(int.from_bytes(bits_of(value, dtype), "little"), word)
    if dtype != "bool":
        value = semantic.bitcast(value, _unsigned(8 * size_of(dtype)))
    return semantic.cast(value, word)


def _from_word(word: Any, dtype: str, as_bits: bool, semantic: Any) -> Any:
    if dtype == "bool":
        return semantic.cast(word, tl.int1)
    bits = semantic.cast(word, _unsigned(8 * size_of(dtype)))
    return bits if as_bits or dtype not in _TYPES else semantic.bitcast(bits, _TYPES[dtype])


def _given(value: Any) -> Given:
    if isinstance(value, tl.tensor):
        return _NAMES.get(value.dtype.name, str(value.dtype))
    if not isinstance(value, float | int):
        raise TypeError(f"a {type(value).__name__} is neither a tensor nor a real number")
    return type(value)


def _linked(
    function: Function, source: str, words: Sequence[Any], outputs: Sequence[int], semantic: Any
) -> list[Any]:
    """Calls each entry of a source with the words."""
    options: Any = getattr(semantic.builder, "options", None)
    if not getattr(options, "extern_libs", None):
        raise RuntimeError("gpumath's functions need Triton's compiler, not its interpreter")
    if getattr(options, "allow_flush_denorm", False):
        raise ValueError("allow_flush_denorm would change the results of gpumath's functions")
    inputs = tuple(word.dtype.primitive_bitwidth for word in words)
    architecture = options.arch.replace("sm", "sm_")
    library = library_of(function, source, architecture, inputs, tuple(outputs))
    # The options are frozen, but linking comes later, and so no launch has to name our libraries.
    libraries = {**dict(options.extern_libs), library.name: str(library.path)}
    object.__setattr__(options, "extern_libs", tuple(libraries.items()))
    types = tuple(word.dtype for word in words)
    entries = (
        {types: (f"{library.name}_{at}", _unsigned(bits))} for at, bits in enumerate(outputs)
    )
    return [
        core.extern_elementwise("", "", [*words], own, True, _semantic=semantic) for own in entries
    ]


def _plain(value: Any) -> Any:
    return value.value if isinstance(value, tl.constexpr) else value


@core.builtin  # type: ignore[untyped-decorator]
def call(*arguments: Any, _semantic: Any = None) -> Any:
    """Takes a table's key, an operation, its rounding, dtype and source, and then its values."""
    key, name, rounding, dtype, source, *values = map(_plain, arguments)
    values = [value for value in values if value is not None]
    given = [*map(_given, values)]
    if source is not None:
        given[0], held = name_of(source), given[0]
        if held != f"uint{8 * size_of(name_of(source))}":
            raise TypeError(f"the bits of {given[0]} must be unsigned and as wide, not {held}")
    is_name = isinstance(dtype, str)
    named = name_of(dtype) if is_name else dtype and _NAMES.get(dtype.name, str(dtype))
    function = _tables[key].choose(name, given, named, rounding)

    pairs = zip(values, function.inputs, strict=True)
    words = [_to_word(value, port.dtype, _semantic) for value, port in pairs]
    outputs = [_word_bits(port.dtype) for port in function.outputs]
    text = render("python/words.cu.j2", function=function)
    given_back = zip(
        _linked(function, text, words, outputs, _semantic), function.outputs, strict=True
    )
    results = [_from_word(word, port.dtype, is_name, _semantic) for word, port in given_back]
    return results[0] if len(results) == 1 else tl.tuple(results)
