"""Exact sums as programs use them. `verify` judges each function on a few terms."""

import math
import os
import shlex
from fractions import Fraction

import numpy as np
import pytest

from hip_programs import on_model
from support import EXAMPLES, INCLUDE, PROGRAMS, attempt, call, function, loops, needs, needs_gpu

REDUCE = PROGRAMS / "reduce.cu"
NVCC = ["nvcc", "-O2", "-std=c++17", "-arch=native", f"-I{INCLUDE}"]
WORDS, UNIT = 67, Fraction(1, 2**1074)  # of gm_accf64


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    return loops(
        tmp_path_factory.mktemp("sums"),
        "sums.h",
        sum=("double *out, double *x, long *count", "*out = gm_sum_f64_rn(x, *count);"),
        dot=("double *out, double *x, long *count", "*out = gm_dot_f64_rn(x, x + *count, *count);"),
        sum32=("float *out, float *x, long *count", "*out = gm_sum_f32_rd(x, *count);"),
        dot32=("float *out, float *x, long *count", "*out = gm_dot_f32_rd(x, x, *count);"),
        add=("double *x, gm_accf64 *acc", "gm_add_accf64(acc, x[i]);"),
        normalize=("gm_accf64 *acc", "gm_normalize_accf64(acc + i);"),
        twice=("gm_accf64 *acc", "gm_merge_accf64(acc + i, acc + i);"),
        total=("double *out, gm_accf64 *acc", "out[i] = gm_f64_from_accf64_rn(acc + i);"),
    )


def any_doubles(count, spread, seed=1):
    dice = np.random.default_rng(seed)
    return np.ldexp(dice.uniform(-2, 2, count), dice.integers(-spread, spread + 1, count))


def accumulated(host, terms):
    acc = np.zeros((1, WORDS), np.int64)
    host("add", np.array(terms, np.float64), acc)
    return acc


def total(host, acc):
    out = np.zeros(1)
    host("total", out, acc)
    return out[0]


@pytest.mark.parametrize("spread", [0, 10, 1000])
def test_long_sums_on_the_host(host, spread):
    """More terms than a slot takes, and with a wide spread than there are slots."""
    x, out = any_doubles(150_001, spread), np.zeros(1)
    host("sum", out, x, np.array([len(x)]))
    assert out[0] == math.fsum(x)
    x = abs(any_doubles(2 * 3000, spread // 2))
    host("dot", out, x, np.array([3000]))
    assert out[0] == float(
        sum(Fraction(a) * Fraction(b) for a, b in zip(*x.reshape(2, -1), strict=True))
    )


def test_the_fullest_slots_do_not_overflow(host):
    count = 2**18
    for name, dtype in (("sum", np.float64), ("dot", np.float64), ("sum32", np.float32)):
        below_two = np.nextafter(dtype(2), dtype(0))
        out = np.zeros(1, dtype)
        host(name, out, np.full(2 * count, below_two), np.array([count]))
        assert out[0] == count * below_two * (below_two if name == "dot" else 1)
    host("dot32", out, np.full(count, below_two), np.array([count]))
    assert out[0] == count * (4 - 2**-21)


def test_the_layout_is_the_documented_one(host):
    terms = [*any_doubles(3000, 1020), *[2.0**30 - 2.0**-23] * 9000]  # whose word overflows
    acc = accumulated(host, terms)
    *digits, flags = map(int, acc[0])
    assert sum(word << 32 * i for i, word in enumerate(digits)) * UNIT == sum(map(Fraction, terms))
    assert flags == 0x10001
    terms = (0.0, -0.0, math.inf, -math.inf, math.nan)
    fields = (1, 1 << 16, 0x100010001, 0x1000000010001, 0x1000100010001)
    for term, right in zip(terms, fields, strict=True):
        assert accumulated(host, [term])[0].tolist() == [0] * (WORDS - 1) + [right]


def test_ranks_merge_by_adding_words(host):
    terms = any_doubles(4000, 900)
    ranks = np.concatenate([accumulated(host, part) for part in np.split(terms, 8)])
    host("normalize", ranks)
    assert ((ranks[:, :-2] >= 0) & (ranks[:, :-2] < 2**32)).all()
    merged, whole = ranks.sum(axis=0, keepdims=True), accumulated(host, terms[::-1].copy())
    assert total(host, merged) == math.fsum(terms)
    assert total(host, ranks[:1] * 65535) == float(sum(map(Fraction, terms[:500])) * 65535)
    host("normalize", merged)
    host("normalize", whole)
    assert merged.tobytes() == whole.tobytes()


@pytest.mark.parametrize("sign", [1, -1])
def test_an_accumulator_takes_its_terms_and_never_wraps(host, sign):
    acc = accumulated(host, [sign * np.finfo(float).max])
    for doublings in range(1, 80):
        host("twice", acc)
        found = total(host, acc)
        assert found == sign * math.inf or (math.isnan(found) and doublings > 42)
    assert math.isnan(found)


@pytest.mark.parametrize(
    "body",
    [
        "return (float)((double)x[0] + x[1] + x[2] + x[3] + x[4]);",
        "return gm_sum_f32_rn(x, 5) + 0.0f;",
        "gm_accf32 acc = { {0} }; for (int i = 0; i < 5; i++) gm_add_accf32(&acc, x[i]);"
        " return (float)gm_f64_from_accf32_rn(&acc);",
    ],
    ids=["cancellation", "the sign of zero", "a tie rounded twice"],
)
def test_verify_finds_a_sum_that_is_nearly_exact(gpumath, spec, body):
    keys = {"signature": "T (const T *x)", "arguments": "{x: {count: 5, terms: true}}"}
    keys |= {"reference": "", "model": "models.c:all"}
    right = "return gm_sum_f32_rn(x, 5);"
    path = spec(function("nearly", body, **keys) + function("right", right, **keys))
    path.with_name("models.c").write_text(
        "GV_SHARED void all(gv_call *call) {\n  call->summed_threads = 1ull << call->place;\n"
        "  call->summed_terms = 5;\n  call->any_nan = true;\n}\n"
    )
    results = gpumath("verify", "mine", "--specs", "specs", "--on", "host", "--json").results
    assert [row["status"] for row in results.values()] == ["failed", "passed"]


@needs("hipcc")
@pytest.mark.parametrize(
    ("chip", "types"), [("gfx90a", ("gm_bf16", "double")), ("gfx1030", ("gm_f16", "float"))]
)
def test_arrays_on_the_model_at_both_widths(tmp_path, chip, types):
    chosen = ";".join(f"try_type<{own}>()" for own in types)
    (tmp_path / "chosen.hip").write_text(f'#define TYPES {chosen}\n#include "{REDUCE}"\n')
    command = on_model(tmp_path / "chosen.hip", f"hip-5.2:{chip}", tmp_path)
    assert call(*command, "quick").endswith(" checks, 0 failures\n")


@needs_gpu
def test_arrays_on_the_gpu(tmp_path):
    flags = shlex.split(" ".join(os.environ.get(name, "") for name in ("CFLAGS", "LDFLAGS")))
    call(*NVCC, *flags, REDUCE, "-lmpfr", "-o", tmp_path / "reduce")
    assert call(tmp_path / "reduce").endswith(" checks, 0 failures\n")
    sanitizer = ["compute-sanitizer", "--error-exitcode=1", "--report-api-errors=no", "--tool"]
    for tool in ("racecheck", "memcheck"):
        call(*sanitizer, tool, tmp_path / "reduce", "quick")


def digest(*command):
    return call(*command).split()[1]


@pytest.fixture(params=[("layer", 12), ("nbody", 6)], ids=lambda own: own[0])
def program(request, tmp_path):
    """Its source and a size, and the digest that the host gives."""
    name, size = request.param
    source, built = EXAMPLES / "reproducible" / f"{name}.cu", tmp_path / "on_host"
    call("c++", "-x", "c++", "-O1", "-ffast-math", f"-I{INCLUDE}", source, "-o", built)
    return source, size, digest(built, "exact", 1, size)


@needs("hipcc")
def test_a_whole_program_has_the_hosts_digest_on_the_model(program, tmp_path):
    source, size, right = program
    command = on_model(source, "hip-5.2:gfx90a", tmp_path, "-std=c++17")
    assert {digest(*command, "exact", threads, size) for threads in (64, 192)} == {right}
    assert attempt(*command, "exact", 0).returncode == 2
    if source.stem == "nbody":  # in so small a layer every result may round alike
        assert digest(*command, "usual", 64, size) != right


@needs_gpu
@pytest.mark.parametrize("flags", [[], ["--use_fast_math"]])
def test_a_whole_program_has_the_hosts_digest_on_the_gpu(program, tmp_path, flags):
    source, size, right = program
    call(*NVCC, *flags, source, "-o", built := tmp_path / "on_gpu")
    shapes = (64, 128, 256)
    assert {digest(built, "exact", threads, size) for threads in shapes} == {right}
    assert len({digest(built, "exact", threads) for threads in shapes}) == 1
    assert len({digest(built, "usual", threads) for threads in shapes}) > 1
