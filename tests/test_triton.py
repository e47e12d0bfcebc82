"""gpumath.triton. Kernels compile for both vendors anywhere, and on a GPU give the host's bits."""

import json
import re
import sys

import numpy as np
import pytest

import gpumath.arrays as gm
from gpumath.arrays.vendors import vendor_of
from gpumath.base.errors import MissingError
from places import assert_same, get, needs_module, put, sample
from support import ROOT, attempt, needs_gpu

triton = pytest.importorskip("triton")
tl = triton.language
gmt = pytest.importorskip("gpumath.triton")

TARGETS = {"sm_90": ("cuda", 90, 32), "gfx942": ("hip", "gfx942", 64)}
IN_TRITON = {"float16", "bfloat16", "float32", "float64", "float8_e4m3fn", "float8_e5m2"}
IN_TRITON |= {f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)}
COUNT = 1 << 16


def compiled(kernel, architecture="sm_90", pointer="*fp32", **options):
    try:
        vendor_of(architecture).compiler()
    except MissingError as error:
        pytest.skip(str(error))
    source = triton.compiler.ASTSource(kernel, dict.fromkeys(kernel.arg_names, pointer))
    target = triton.backends.compiler.GPUTarget(*TARGETS[architecture])
    return triton.compile(source, target=target, options=options).asm


@triton.jit
def multiply_add(xs, ys):
    at = tl.program_id(0) * 256 + tl.arange(0, 256)
    x = tl.load(xs + at)
    tl.store(ys + at, gmt.add(gmt.mul(x, x, rounding="rn"), -9, rounding="rn"))


@triton.jit
def medley(xs, ys):
    """Two libraries with the same helpers, two results, a broadcast, a truth and a 4-bit float."""
    at = tl.program_id(0) * 256 + tl.arange(0, 16)[:, None] * 16 + tl.arange(0, 16)
    x, first = tl.load(xs + at), tl.load(xs + 4)
    fraction, exponent = gmt.frexp(gmt.exp(x, rounding="ru"))
    y = gmt.ldexp(gmt.exp2(gmt.sub(fraction, first, rounding="rd"), rounding="rn"), exponent)
    bits = gmt.convert(x, "float4_e2m1fn", rounding="rz")
    tl.store(
        ys + at, tl.where(gmt.lt(x, 2), y, gmt.convert(bits, tl.float32, source="float4_e2m1fn"))
    )


@pytest.mark.parametrize("architecture", TARGETS)
def test_kernels_compile_and_nothing_is_fused_or_called(architecture):
    code = compiled(multiply_add, architecture)
    text = code.get("ptx") or code["amdgcn"]
    assert re.search(r"mul\.rn\.f32|v_(pk_)?mul_f32", text)
    assert not re.search(r"fma\.|\.ftz|\bcall\b|v_(pk_)?(fma|mad|mac)\w*_f32|s_swappc", text)
    code = compiled(medley, architecture)
    assert code.get("cubin") or code["hsaco"]


@triton.jit
def inexact(xs):
    gmt.add(tl.load(xs), 0.1, rounding="rn")


@triton.jit
def mixed(xs):
    gmt.add(tl.load(xs), tl.load(xs).to(tl.float16), rounding="rn")


@triton.jit
def misspelt(xs):
    gmt.exp(tl.load(xs), rounding="up")


@pytest.mark.parametrize(
    ("kernel", "options", "words"),
    [
        (inexact, {}, "0.1 is not exactly a value of float32"),
        (mixed, {}, "there is no add of (float32, float16)"),
        (misspelt, {}, "has no rounding 'up'"),
        (multiply_add, {"architecture": "gfx942", "allow_flush_denorm": True}, "would change"),
    ],
)
def test_what_cannot_be_done_is_said(kernel, options, words):
    with pytest.raises(triton.CompilationError) as raised:
        compiled(kernel, **options)
    assert words in str(raised.getrepr(style="line"))


def test_the_interpreter_is_refused():
    script = "import gpumath.triton as gmt; gmt.exp[(1,)](1.0)"
    done = attempt(sys.executable, "-c", script, env={"TRITON_INTERPRET": "1"})
    assert "need Triton's compiler, not its interpreter" in done.stderr


@needs_gpu
@needs_module("torch")
def test_kernels_give_the_hosts_bits():
    x = sample("float32", COUNT)
    xs, ys = put(x, "torch-cuda"), put(x, "torch-cuda")
    multiply_add[(COUNT // 256,)](xs, ys)
    with np.errstate(all="ignore"):
        assert_same(ys, x * x - 9)

    medley[(COUNT // 256,)](xs, ys)
    fraction, exponent = gm.frexp(gm.exp(x, rounding="ru"))
    y = gm.ldexp(gm.exp2(gm.sub(fraction, x[4], rounding="rd"), rounding="rn"), exponent)
    small = gm.convert(x, "float4_e2m1fn", rounding="rz").astype(np.float32)
    assert_same(ys, np.where(x < 2, y, small))


@triton.jit
def row_sums(xs, ys):
    rows = tl.program_id(0) * 2 + tl.arange(0, 2)
    x = tl.load(xs + rows[:, None] * 128 + tl.arange(0, 128))
    tl.store(ys + rows, gmt.sum(x, 1, rounding="rd"))


@pytest.mark.parametrize("architecture", TARGETS)
def test_a_sum_compiles(architecture):
    code = compiled(row_sums, architecture)
    assert code.get("cubin") or code["hsaco"]


@needs_gpu
@needs_module("torch")
@pytest.mark.parametrize("dtype", ["bfloat16", "float32", "float64"])
def test_a_sum_gives_the_hosts_bits(dtype):
    x = sample(dtype, COUNT).reshape(-1, 128)
    x[1], x[2, :64], x[3] = -0.0, -x[2, 64:], x[3, ::2].repeat(2)
    ys = put(np.zeros(len(x), dtype), "torch-cuda")
    row_sums[(len(x) // 2,)](put(x, "torch-cuda"), ys)
    assert_same(ys, gm.sum(x, 1, rounding="rd"))


@triton.jit
def apply(out, given, function: tl.constexpr, mode: tl.constexpr, is_named: tl.constexpr):
    at = tl.program_id(0) * 256 + tl.arange(0, 256)
    x = tl.load(given[0] + at)
    if is_named and len(given) == 1:
        y = function(x, out.dtype.element_ty, rounding=mode)
    elif is_named:
        y = function(x, out.dtype.element_ty, tl.load(given[1] + at), rounding=mode)
    elif len(given) == 1:
        y = function(x, rounding=mode)
    elif len(given) == 2:
        y = function(x, tl.load(given[1] + at), rounding=mode)
    else:
        y = function(x, tl.load(given[1] + at), tl.load(given[2] + at), rounding=mode)
    tl.store(out + at, y)


def rounded_functions():
    """Every seventh that has a rounding mode. The stride is prime to the number of modes."""
    table = json.loads((ROOT / "out" / "python" / "gpumath_functions.json").read_text())
    rows = [(name, row) for name, own in table["operations"].items() for row in own]
    found = []
    for name, (callee, modes, result, parameters, _) in rows:
        dtypes = [table["types"][own.lstrip("*")][1] for own in filter(None, (result, *parameters))]
        if modes[0].startswith("r") and name != "sum" and IN_TRITON.issuperset(dtypes):
            found.append(pytest.param(name, modes[0], dtypes[0], dtypes[1:], id=callee))
    return found[::7]


@needs_gpu
@needs_module("torch")
@pytest.mark.parametrize(("name", "mode", "result", "dtypes"), rounded_functions())
def test_triton_and_arrays_give_the_hosts_bits(name, mode, result, dtypes):
    is_named = "dtype" in getattr(gmt, name).arg_names

    def on_arrays(first, *rest):
        return getattr(gm, name)(first, *[result] * is_named, *rest, rounding=mode)

    given = [sample(dtype, COUNT, seed) for seed, dtype in enumerate(dtypes)]
    tensors, expected = tuple(put(own, "torch-cuda") for own in given), on_arrays(*given)
    assert_same(on_arrays(*tensors), expected)
    out = put(np.zeros(COUNT, result), "torch-cuda")
    apply[(COUNT // 256,)](out, tensors, getattr(gmt, name), mode, is_named)
    assert_same(get(out), expected)
