"""Exact sums in a Triton kernel. Each term becomes the words of an accumulator, and Triton's
reductions merge those as integers, for which no order matters."""

from typing import Any

import triton
import triton.language as tl

from gpumath.arrays.table import Sum
from gpumath.base.templates import render
from gpumath.triton.functions import TABLES, plain
from gpumath.triton.words import builtin, from_word, linked, name_of_type, to_word, word_bits


def _chosen(key: Any, x: Any, dtype: Any = None, rounding: Any = "rn") -> Sum:
    given, named = name_of_type(x.dtype), name_of_type(plain(dtype) or x.dtype)
    return TABLES[plain(key)].choose_sum(given, named, plain(rounding))


@builtin
def _digits(key: Any, x: Any, _semantic: Any = None) -> Any:
    return tl.constexpr(_chosen(key, x).words - 1)


@builtin
def _word(key: Any, x: Any, place: Any, _semantic: Any = None) -> Any:
    own = _chosen(key, x)
    term = to_word(x, own.total.inputs[0].dtype, _semantic)
    words = [term, to_word(plain(place), "uint32", _semantic)]
    return linked(own.total, render("python/sum_term.cu.j2", sum=own), words, [64], _semantic)[0]


@builtin
def _total(key: Any, x: Any, dtype: Any, rounding: Any, words: Any, _semantic: Any = None) -> Any:
    own = _chosen(key, x, dtype, rounding)
    source, result = render("python/sum_total.cu.j2", sum=own), own.total.outputs[0].dtype
    [word] = linked(own.total, source, [*words], [word_bits(result)], _semantic)
    return from_word(word, result, False, _semantic)


@triton.jit
def total(
    key: tl.constexpr,
    x: tl.tensor,
    axis: tl.constexpr,
    keep_dims: tl.constexpr,
    dtype: tl.constexpr,
    rounding: tl.constexpr,
) -> tl.tensor:
    """`key` is a table's."""
    digits: tl.constexpr = _digits(key, x)
    words: tl.tuple = ()
    for place in tl.static_range(digits):
        words += (tl.sum(_word(key, x, place), axis, keep_dims=keep_dims),)
    flags = tl.reduce_or(_word(key, x, digits), axis, keep_dims=keep_dims)
    return _total(key, x, dtype, rounding, words + (flags,))  # noqa: RUF005 (Triton has no star)
