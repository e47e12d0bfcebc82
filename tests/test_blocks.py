"""The block formats on a tensor's numbers, beside their recipes in NumPy and ml_dtypes."""

import shutil

import numpy as np
import pytest
from ml_dtypes import float4_e2m1fn, float8_e4m3fn

from support import COMMAND, INCLUDE, NVCC, ROOT, attempt, call, edit, loops, needs


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    """Each quantizes the rows of x, and gives back what they then stand for."""
    mx = "{{ gm_e2m1x2 q[16]; gm_e8m0 s = gm_quantize_e2m1x2_from_f32{}(x[i], q);"
    mx += " gm_dequantize_f32_from_e2m1x2(s, q, y[i]); }}"
    nvfp4 = "{{ gm_e2m1x2 q[8]; float t = gm_nvfp4_tensor_scale_f32(*most);"
    nvfp4 += " gm_dequantize_f32_from_nvfp4(gm_quantize_nvfp4_from_f32{}, q), t, q, y[i]); }}"
    wide, narrow = "float x[][32], float y[][32]", "float x[][16], float y[][16], float *most"
    return loops(
        tmp_path_factory.mktemp("blocks"),
        "gpumath.h",
        ocp=(wide, mx.format("")),
        up=(wide, mx.format("_up")),
        nvfp4=(narrow, nvfp4.format("(x[i], t")),
        random=(f"{narrow}, gm_u32 r[][16]", nvfp4.format("_rs(x[i], t, r[i]")),
    )


def through(ours, name, x, *more):
    y = np.empty_like(x)
    ours(name, x, y, *more)
    return y


def tensor(width):
    random = np.random.default_rng(4)
    return (random.normal(size=(4000, width)) * 2 ** random.uniform(-20, 3, (4000, 1))).astype("f")


def test_the_scale_that_is_rounded_up_clips_nothing(ours):
    x = np.zeros((2, 32), "f")
    x[:, 5] = 7.5, -6
    assert [through(ours, name, x)[:, 5].tolist() for name in ("ocp", "up")] == [[6, -6], [8, -6]]
    x = tensor(32)
    scale = 2 ** np.ceil(np.log2(abs(x).max(1, keepdims=True).astype("d") / 6))
    assert np.array_equal(through(ours, "up", x), (x / scale).astype(float4_e2m1fn) * scale)


def test_nvfp4_follows_the_recipe(ours):
    x = tensor(16)
    most = abs(x).max(keepdims=True)
    of_tensor = most / np.float32(6 * 448)
    of_block = (abs(x).max(1, keepdims=True) / (6 * of_tensor)).astype(float8_e4m3fn).astype("f")
    assert {0, 448} < set(of_block.flat)
    factor = np.divide(1, of_block * of_tensor, out=np.zeros_like(of_block), where=of_block > 0)
    elements = np.clip(x * factor, -6, 6).astype(float4_e2m1fn).astype("f")
    assert np.array_equal(through(ours, "nvfp4", x, most), elements * of_block * of_tensor)


def test_stochastic_nvfp4_is_right_on_average(ours):
    x = np.tile(np.linspace(-5.9, 6, 16, dtype="f"), (4096, 1))
    words = np.repeat(np.arange(4096, dtype=np.uint32) << 20, 16)
    mean = through(ours, "random", x, np.array([6], "f"), words).mean(0, dtype="d")
    assert abs(mean - x[0]).max() < 0.001


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("quantize_nvfp4_from_f32", "tensor_scale, 6)", "tensor_scale, 6.01f)"),
        ("quantize_nvfp4_from_f32", "scale.bits ? gm_min", "1 ? gm_min"),
        ("quantize_e2m1_from_f32_up", "~top & 0x7FFFFFu", "(0 - top) & 0x7FFFFFu"),
    ],
)
def test_verify_sees_a_small_fault(tmp_path, name, old, new):
    for folder in ("gen", "specs", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    edit(tmp_path / "specs/blocks/scales.c", old, new)
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(tmp_path / "gen")}}
    assert (
        "0 passed, 1 failed" in attempt(*COMMAND, "verify", name, "--on", "host", **options).stdout
    )


@needs("nvcc")
def test_the_benchmark_compiles(tmp_path):
    source = ROOT / "tools" / "block_streams.cu"
    assert not call(
        *NVCC, "-std=c++17", f"-I{INCLUDE}", "-cuda", source, "-o", tmp_path / "front.ii"
    )
