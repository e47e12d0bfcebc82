"""gpumath.arrays, as its users call it. Each test runs wherever this machine can hold an array."""

import ctypes
import inspect
import json
import platform
import sys
import threading
import typing
from pathlib import Path

import ml_dtypes
import mpmath
import numpy as np
import pytest

import gpumath.arrays as gm
from gpumath import get_include
from gpumath.arrays import compilers, elementwise
from gpumath.arrays.table import Table
from gpumath.base.templates import render
from places import ON_GPU, PLACES, Pretend, assert_same, get, needs_module, put, sample
from support import ROOT, attempt, call, function, needs, needs_gpu

everywhere = pytest.mark.parametrize("place", PLACES)
on_gpu = pytest.mark.parametrize("place", ON_GPU)
TABLE = Table(str(ROOT / "out" / "python" / "gpumath_arrays.py"), "gpumath_functions.json")
ONES = np.ones(3, np.float32)


def numbers(*shape, seed=0):
    return np.random.default_rng(seed).normal(0, 3, shape).astype(np.float32)


@everywhere
def test_a_mode_gives_the_neighbour_on_its_side(place):
    x = np.append(numbers(200), np.float32([-100, 1e-40]))  # a subnormal result, and an argument
    low, high = (get(gm.exp(put(x, place), rounding=mode)) for mode in ("rd", "ru"))
    with mpmath.workprec(300):
        assert all(a < mpmath.exp(v) < b for a, v, b in np.stack([low, x, high], 1).tolist())
    assert_same(high, np.nextafter(low, np.float32(np.inf)))


LAYOUTS = {
    "dense, with a rest": lambda a, b: (a.reshape(-1)[:4099], b.reshape(-1)[:4099]),
    "askew": lambda a, b: (a.reshape(-1)[1:], b.reshape(-1)[:-1]),
    "a row and a column": lambda a, b: (a[0, :1, :37], b[0, :, :1]),
    "a value for each row": lambda a, b: (a[0], b[0, :, :1]),
    "parts of rows": lambda a, b: (a[:, :7, :36], b[:, 1:8, 4:40]),
    "every other": lambda a, b: (a[::2, :, ::2], b[0, :, 1::2]),
    "transposed": lambda a, b: (a.swapaxes(0, 2), b.swapaxes(0, 2)),
    "transposed and not": lambda a, b: (a[0].T, b[1]),
    "one element": lambda a, b: (a[0, 0, 0:1].reshape(()), b[1, 1, 1:2].reshape(())),
    "none": lambda a, b: (a[:, :0], b[0, 0]),
    "a number": lambda a, b: (a[0], 0.5),
}


@pytest.fixture(scope="module")
def pretend_gpu(tmp_path_factory):
    return Pretend(tmp_path_factory)


@pytest.mark.parametrize("place", [*PLACES, "pretend"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_what_numpy_does(place, layout, pretend_gpu, monkeypatch):
    if place == "pretend":
        pretend_gpu.install(monkeypatch)
    a, b = numbers(5, 40, 40), numbers(5, 40, 40, seed=1)
    x, y = LAYOUTS[layout](put(a, place), put(b, place))
    found = gm.sub(x, y, rounding="rn")
    assert type(found) is type(x)
    expected = np.subtract(*LAYOUTS[layout](a, b))
    assert found.shape == expected.shape
    if expected.size:
        assert_same(found, expected)


def test_packs_are_used_just_where_they_are_aligned(pretend_gpu, monkeypatch):
    pretend_gpu.install(monkeypatch)
    x = numbers(64)
    for start in (0, 1, 4):
        gm.sub(x[start:][:32], x[:32], rounding="rn")
    assert pretend_gpu.widths[-3:] == [4, 1, 4]


def test_the_kernel_for_packs_of_eight(pretend_gpu, monkeypatch):
    pretend_gpu.install(monkeypatch)
    x = numbers(5003).astype(np.float16)
    assert_same(gm.neg(x), -x)
    assert pretend_gpu.widths[-1] == 8


def test_random_views_of_numpy():
    random = np.random.default_rng(1)

    def view(shape):
        order, steps = random.permutation(len(shape)), random.choice([1, 1, -1, 2], len(shape))
        whole = numbers(*(2 * np.array(shape)[order]), seed=random.integers(99))
        cut = whole.transpose(np.argsort(order))[tuple(slice(None, None, s) for s in steps)]
        return cut[tuple(map(slice, shape))]

    for _ in range(300):
        shape = random.integers(1, 4, random.integers(1, 6))
        x, y = (view(np.where(random.random(len(shape)) < 0.3, 1, shape)) for _ in "xy")
        assert_same(gm.sub(x, y, rounding="rn"), x - y)
        assert_same(gm.sub(x, y, rounding="rn", out=view(shape)), np.broadcast_to(x - y, shape))


def test_a_result_has_the_order_of_its_argument():
    assert gm.sub(numbers(4, 5).T, 1, rounding="rn").flags.f_contiguous


def test_a_number_keeps_the_sign_of_its_zero():
    zeros = -0.0 * ONES
    for zero in (0.0, -0.0, 0):
        assert_same(gm.sub(zeros, zero, rounding="rn"), zeros - zero)


def test_unaligned_fields():
    records = np.zeros(9, [("tag", "u1"), ("value", "f4")])
    records["value"] = x = numbers(9)
    gm.sub(records["value"], 1, rounding="rn", out=records["value"])
    assert_same(records["value"].copy(), x - 1)
    assert not records["tag"].any()


@everywhere
def test_out_may_be_an_input_or_overlap_one(place):
    a = numbers(100_000)
    x = put(a, place)
    assert gm.sub(x, 1, rounding="rn", out=x) is x
    gm.sub(x[:-1], x[:1], rounding="rn", out=x[1:])
    a -= 1
    assert_same(x, np.append(a[:1], a[:-1] - a[0]))


def test_out_may_be_an_input_backwards():
    x = numbers(9)
    expected = x[::-1] - 1
    assert_same(gm.sub(x[::-1], 1, rounding="rn", out=x), expected)


@everywhere
def test_several_results(place):
    x = numbers(1001)
    out = (put(np.zeros_like(x), place), put(np.zeros(1001, np.int32), place))
    for results in (gm.frexp(put(x, place)), gm.frexp(put(x, place), out=out)):
        for found, expected in zip(results, np.frexp(x), strict=True):
            assert_same(found, expected)


@everywhere
def test_bfloat16_complex_numbers_and_truths(place):
    x, y = (sample("bfloat16", 5000, seed) for seed in (1, 2))
    with np.errstate(all="ignore"):
        assert_same(gm.mul(put(x, place), put(y, place), rounding="rn"), x * y)
        assert_same(gm.lt(put(x, place), 1), x < 1)
    z = numbers(102).view(np.complex64)
    assert_same(gm.add(put(z, place), 2j), z + np.complex64(2j))


@pytest.mark.parametrize("place", [own for own in PLACES if "cupy" not in str(own)])
@pytest.mark.parametrize("dtype", ["float8_e4m3fn", "float8_e5m2fnuz"])
def test_small_floats(place, dtype):
    x = sample("float32", 5000)
    with np.errstate(all="ignore"):
        expected = x.astype(dtype)
    assert_same(gm.convert(put(x, place), put(expected, place).dtype, rounding="rn"), expected)


def test_each_name_of_a_type_means_the_same_format():
    types = json.loads(TABLE.path.read_text())["types"]
    for dtype in (
        dtype for _, dtype in types.values() if dtype[:7] in {"float8_", "float6_", "float4_"}
    ):
        every = np.arange(1 << ml_dtypes.finfo(dtype).bits, dtype=np.uint8).view(dtype)
        assert_same(gm.convert(every, np.float32), every.astype(np.float32))


def test_conversions_that_need_no_rounding_take_any_mode():
    assert_same(gm.convert(ONES, "float64", rounding="ru"), ONES.astype(np.float64))
    assert_same(gm.convert(ONES, "float32", rounding="ru"), ONES)
    with pytest.raises(ValueError, match="no rounding 'ru'"):  # 2^127 is no float16
        gm.convert(np.ones(3, "float8_e8m0fnu"), "float16", rounding="ru")


def test_stochastic_rounding_takes_its_bits():
    random = np.uint32([0, 2**32 - 1])
    found = gm.convert(np.float32(1.25), "float4_e2m1fn", random, rounding="rs")
    assert found.tolist() == [1, 1.5]


def test_other_arrays_come_through_dlpack_without_a_copy():
    class Foreign:
        def __init__(self, array):
            self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__

    out = np.zeros(3, np.float32)
    gm.sub(Foreign(ONES), 3, rounding="rn", out=Foreign(out))
    assert out.tolist() == [-2] * 3


def test_the_rounding_mode_of_the_process_is_neither_used_nor_lost():
    libm, x = ctypes.CDLL("libm.so.6"), numbers(99)
    small, toward_zero = (
        np.float32(1e-3),
        {"x86_64": 0xC00, "aarch64": 0xC00000}[platform.machine()],
    )
    expected = x - small
    libm.fesetround(toward_zero)
    try:
        found, after = gm.sub(x, small, rounding="rn"), libm.fegetround()
    finally:
        libm.fesetround(0)
    assert after == toward_zero
    assert_same(found, expected)


def exact_sum(x, axis, keepdims=False):
    """By Python's integers, which hold a float32 as a multiple of 2^-149."""
    units = np.frompyfunc(lambda v: int(v * 2.0**149), 1, 1)(x.astype(np.float64))
    totals = np.sum(units, axis, keepdims=keepdims)
    with mpmath.workprec(24):
        nearest = np.frompyfunc(lambda n: float(mpmath.mpf(n)) / 2.0**149, 1, 1)(totals)
    return np.array(nearest, np.float32)


SUMS = {
    "all": ((7, 30_011), lambda x: x, None),
    "short rows": ((3, 50, 9), lambda x: x, -1),
    "many rows, a thread for each": ((4_300, 67), lambda x: x, 1),
    "rows for a warp": ((37, 301), lambda x: x, 1),
    "rows for a block": ((3, 2_001), lambda x: x[:, 1:], 1),
    "shared rows, in layers": ((3, 3, 17_000), lambda x: x[::2, :2], 2),
    "columns": ((70, 4_100), lambda x: x, 0),
    "the middle": ((3, 90, 5), lambda x: x, 1),
    "transposed": ((4, 5, 6), lambda x: x.swapaxes(0, 2), (0, 1)),
    "axes apart": ((4, 5, 6), lambda x: x, (0, 2)),
    "all of a part": ((9, 9), lambda x: x[1:, 2:], None),
    "no axis": ((3, 2), lambda x: x, ()),
    "no terms": ((3, 2), lambda x: x[:, :0], 1),
}


@everywhere
@pytest.mark.parametrize("case", SUMS)
def test_a_sum_is_the_exact_one(place, case):
    shape, view, axis = SUMS[case]
    x = numbers(*shape) ** 9
    assert_same(gm.sum(view(put(x, place)), axis), exact_sum(view(x), axis))
    out = put(np.zeros_like(expected := exact_sum(view(x), axis, keepdims=True)), place)
    assert gm.sum(view(put(x, place)), axis, keepdims=True, out=out) is out
    assert_same(out, expected)


@everywhere
def test_a_sum_has_modes_and_types(place):
    x = put(np.array([[1e300, 1, -1e300, 2**-60] * 32, [np.inf] * 128]), place)
    assert get(gm.sum(x, 1, rounding="ru")).tolist() == [32 + 2**-47, np.inf]
    assert gm.sum(x[:0], 1).shape == (0,)
    ones = put(np.ones(1001, "bfloat16"), place)
    assert_same(gm.sum(ones, dtype="float32"), np.float32(1001))


@pytest.mark.parametrize(
    ("attempted", "error", "words"),
    [
        (lambda: gm.add(ONES, np.ones(3)), TypeError, r"no add of \(float32, float64\)"),
        (lambda: gm.add(ONES, np.float64(1)), TypeError, "nothing is cast"),
        (lambda: gm.add(ONES, 0.1), ValueError, "0.1 is not exactly a value of float32"),
        (lambda: gm.add(ONES, 2**24 + 1), ValueError, "not exactly"),
        (lambda: gm.add(ONES, 1j), ValueError, "not exactly"),
        (lambda: gm.ldexp(ONES, 2**31), ValueError, "not exactly a value of int32"),
        (lambda: gm.exp(np.arange(3)), TypeError, r"no exp of \(int64\).*\(float32\)"),
        (lambda: gm.exp(ONES.astype(">f4")), TypeError, "no exp of"),
        (lambda: gm.exp([1.0]), TypeError, "a list is neither"),
        (lambda: gm.exp(np.ma.array(ONES)), TypeError, "lose its mask"),
        (lambda: gm.exp(ONES, rounding="up"), ValueError, "no rounding 'up'; it has .*'ru'"),
        (lambda: gm.j0(ONES, rounding="rn"), ValueError, "no rounding 'rn'; it has None"),
        (lambda: gm.gelu(1.0, rounding="rn"), TypeError, "does not tell which"),
        (lambda: gm.convert(ONES, bool), TypeError, "to bool; it can give float16"),
        (lambda: gm.convert(ONES, None), TypeError, "name the dtype"),
        (lambda: gm.convert(ONES, "float16", rounding="rs"), TypeError, "more argument: uint32"),
        (lambda: gm.sum(np.arange(3)), TypeError, r"no sum of \(int64\)"),
        (lambda: gm.sum(ONES, 1), ValueError, "axis 1 is out of bounds"),
        (lambda: gm.sum(ONES, out=ONES), ValueError, "out has the shape"),
        (lambda: gm.add(ONES, ONES[:2]), ValueError, "cannot be broadcast"),
        (lambda: gm.exp(ONES, out=np.ones(3)), TypeError, "out is of float64"),
        (lambda: gm.exp(ONES, out=ONES[:1].copy()), ValueError, "out has the shape"),
        (lambda: gm.exp(ONES, out=np.broadcast_to(ONES, 3)), ValueError, "read-only"),
        (lambda: gm.frexp(ONES, out=ONES.copy()), ValueError, "gives 2 arrays"),
        (
            lambda: gm.exp(ONES, out=np.lib.stride_tricks.as_strided(ONES.copy(), strides=[0])),
            ValueError,
            "share their memory",
        ),
    ],
)
def test_what_cannot_be_done_is_said(attempted, error, words):
    with pytest.raises(error, match=words):
        attempted()


def test_a_missing_compiler_is_said():
    script = "import gpumath.arrays as gm; gm.exp(1.0)"
    done = attempt(
        sys.executable, "-c", script, env={"CC": "absent", "PYTHONPATH": str(ROOT / "gen")}
    )
    assert "MissingError: gpumath: no C compiler was found; install" in done.stderr


def test_hints_and_docstrings_come_from_the_specs():
    assert "float32, within 2.5 ULP" in inspect.getdoc(gm.exp)
    assert inspect.getdoc(gm.exp).startswith("e to the power x.")
    literal, _ = typing.get_args(typing.get_type_hints(gm.fma)["rounding"])
    assert typing.get_args(literal) == ("rn", "rz", "ru", "rd")
    assert not {"atomic_add", "shfl", "stwb", "quantize"} & set(gm.__all__)


def test_get_include():
    assert Path(get_include(), "gpumath", "gpumath.h").is_file()


OWN_SCRIPT = """
import numpy as np, acme_arrays as acme
print(acme.__all__, acme.lambda_(np.float32([1, 2]), 3, rounding="rd"), acme.halve(np.ones(1)))
print(acme.halve.__doc__.splitlines()[0])
"""


def test_a_projects_own_functions(gpumath, spec, tmp_path):
    def run(factor):
        body = f"return gm_mul_f32_rd(x, out) * {factor};"
        first = function("lambda", body, "x * out", "T (T x, T out)", rounding="[rd]")
        more = {"types": "[f32, f64]", "symbol": "half_of", "summary": '\'A \\ and """.\''}
        spec(first + function("halve", "return x / 2;", "x / 2", **more))
        assert gpumath("generate").code == 0
        return call(sys.executable, "-c", OWN_SCRIPT, env={"PYTHONPATH": f"{ROOT}/gen:out/python"})

    keys = "library: acme\nprefix: acme\nbuiltins: false\npython: true\n"
    (tmp_path / "gpumath.yaml").write_text(f"format: 1\nspecs: [specs]\n{keys}")
    assert run(1) == "['halve', 'lambda_'] [3. 6.] [0.5]\nA \\ and \"\"\".\n"
    assert "[ 6. 12.]" in run(2)  # no stale kernel
    assert gpumath("check").code == 0
    assert gpumath("check", "--no-python").code == 1
    assert gpumath("generate", "--no-python").code == 0
    assert not list(Path("out/python").glob("acme*"))


@needs("nvcc")
def test_the_kernel_for_a_gpu_compiles():
    chosen = TABLE.choose("ldexp", ["bfloat16", int], None, None)
    source = elementwise.gpu_source(chosen, ["pack", "number", "pack"], 2, 4)
    assert compilers.for_gpu(chosen, source, "sm_90").read_bytes().startswith(b"\x7fELF")


@needs("nvcc")
@pytest.mark.parametrize("template", ["sum_gpu", "sum_term", "sum_total"])
def test_the_sums_for_a_gpu_compile(template):
    own = TABLE.choose_sum("bfloat16", "float32", "rd")
    source = render(f"python/{template}.cu.j2", sum=own, rank=2)
    assert compilers.for_gpu(own.total, source, "sm_90").read_bytes().startswith(b"\x7fELF")


@needs_module("torch")
def test_gradients_are_not_dropped():
    import torch

    x = torch.ones(3, requires_grad=True)
    for given in ({"x": x}, {"x": x.detach(), "out": x}):
        with pytest.raises(RuntimeError, match="needs a gradient"):
            gm.exp(given.pop("x"), **given)
    dual = torch.autograd.forward_ad
    with dual.dual_level(), pytest.raises(RuntimeError, match="needs a gradient"):
        gm.exp(dual.make_dual(torch.ones(3), torch.ones(3)))

    saved = torch.ones(3)
    product = (x * saved).sum()
    with torch.no_grad():
        gm.sub(x, 3, rounding="rn", out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        product.backward()


@needs_module("torch")
def test_odd_tensors():
    import torch

    z = torch.tensor([1 + 2j])
    assert gm.add(z.conj(), 2j).tolist() == [1]
    for odd in (torch.ones(3, device="meta"), torch.ones(3).to_sparse()):
        with pytest.raises(TypeError, match="must be dense and on the CPU or a GPU"):
            gm.exp(odd)
    with pytest.raises(TypeError, match="PyTorch has no float6_e2m3fn"):
        gm.convert(torch.ones(3), "float6_e2m3fn")
    tiny = put(np.float32([1e-40]), "torch-cpu")
    torch.set_flush_denormal(True)
    try:
        found = gm.sub(tiny, 0, rounding="rn")
    finally:
        torch.set_flush_denormal(False)
    assert_same(found, tiny)


@on_gpu
def test_devices_do_not_mix(place):
    with pytest.raises(ValueError, match="lie on GPU 0 and the CPU"):
        gm.add(put(ONES, place), ONES)


@on_gpu
def test_a_new_thread_can_launch(place):
    x, found = put(ONES, place), []
    thread = threading.Thread(target=lambda: found.append(gm.sub(x, 3, rounding="rn")))
    thread.start()
    thread.join()
    assert_same(found[0], ONES - 3)


@needs_gpu
@needs_module("torch")
def test_pytorchs_current_stream_is_used():
    """A graph captures only what goes to that stream."""
    import torch

    x, graph = torch.ones(64, device="cuda"), torch.cuda.CUDAGraph()
    gm.sub(x, 3, rounding="rn")
    with torch.cuda.graph(graph):
        y = gm.sub(x, 3, rounding="rn")
    x.fill_(10)
    graph.replay()
    assert y.tolist() == [7] * 64


@needs_gpu
@needs_module("cupy")
def test_cupys_current_stream_is_used():
    import cupy

    x = cupy.ones(64, cupy.float32)
    gm.sub(x, 3, rounding="rn", out=x)
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        gm.sub(x, 3, rounding="rn", out=x)
        graph = stream.end_capture()
        for _ in range(2):
            graph.launch()
        assert x.tolist() == [-8] * 64


@needs_gpu
@needs_module("cupy")
@needs_module("torch")
def test_the_two_libraries_mix_on_a_gpu():
    for first, second in (("cupy", "torch-cuda"), ("torch-cuda", "cupy")):
        x = put(ONES, first)
        found = gm.sub(x, put(3 * ONES, second), rounding="rn")
        assert type(found) is type(x)
        assert_same(found, -2 * ONES)


@needs_gpu
@needs_module("torch")
def test_more_elements_than_32_bits_count():
    import torch

    x = torch.zeros(2**32 + 5, dtype=torch.uint8, device="cuda")
    x[-6:] = 0x38
    found = gm.from_bits(x, torch.float8_e4m3fn)
    assert found[-7:].float().tolist() == [0] + [1] * 6
