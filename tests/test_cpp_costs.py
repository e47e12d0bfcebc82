"""A call through C++ has no instruction more than the same call of the C functions."""

import re
from pathlib import Path

import pytest

from gpumath.bench import counts
from gpumath.model.platforms import DEVICES
from gpumath.spec.load import load_specs
from gpumath.toolchain.installed import Installed
from support import INCLUDE, call

PRELUDE = """
#include <gpumath/atomic.hpp>
#include <gpumath/packets.hpp>
#include <gpumath/small.hpp>
#include <gpumath/warp.hpp>
struct Half { unsigned short bits; };
struct alignas(16) Quad { float lane[4]; };
struct Phasor { float re, im; };
template <> struct gm::like<Half> { using type = gm_f16; };
template <> struct gm::like<Quad> { using type = gm_f32x4; };
template <> struct gm::like<Phasor> { using type = gm_cf32; };
template <class T> __device__ void unused(T, T, float *) {}
#define KERNEL(name, T, ...) extern "C" __global__ void name(T *p, float *f) { \\
  p += 4 * gm_lane_id(); T x = p[1], y = p[2]; unused(x, y, f); p[0] = __VA_ARGS__; }
"""


def lanes(own, names, text):
    return f"{own}{{{', '.join(text.replace('@', name) for name in names)}}}"


# The type and the expression in C++, and then in C.
PAIRS = {
    "plain": ("float", "gm::add<gm::rd>(x, y)", "float", "gm_add_f32_rd(x, y)"),
    "half": ("Half", "gm::fma(x, y, x)", "gm_f16", "gm_fma_f16(x, y, x)"),
    "packet": ("Quad", "gm::mul(x, y)", "gm_f32x4", "gm_mul_f32x4(x, y)"),
    "complex": ("Phasor", "gm::shfl(3, x, 1)", "gm_cf32", "gm_shfl_cf32(3, x, 1, 64)"),
    "pointer": ("Half", "gm::atomic_add(p + 3, x)", "gm_f16", "gm_atomic_add_f16(p + 3, x)"),
    "f16": ("gm::f16", "x * y + x", "gm_f16", "gm_add_f16_rn(gm_mul_f16_rn(x, y), x)"),
    "bf16": ("gm::bf16", "x / y", "gm_bf16", "gm_div_bf16_rn(x, y)"),
    "less": ("gm::bf16", "x < y ? -x : y", "gm_bf16", "gm_lt_bf16(x, y) ? gm_neg_bf16(x) : y"),
    "e4m3": (
        *("gm::e4m3", "x * y", "gm_e4m3"),
        "gm_e4m3_from_f32(gm_mul_f32_rn(gm_f32_from_e4m3(x), gm_f32_from_e4m3(y)))",
    ),
    "cast": ("gm::f16", "gm::f16(*f)", "gm_f16", "gm_f16_from_f32(*f)"),
    "limit": (
        *("gm::f16", "gm::min(x, gm::limits<gm::f16>::max())"),
        *("gm_f16", "gm_fmin_f16(x, gm_f16_from_bits(0x7BFF))"),
    ),
    "itself": ("float", "gm::convert<float, gm::rd>(x)", "float", "x"),
    "float2": (
        *("gm_float2", "gm::add<gm::ru>(x, *f)"),
        *("gm_float2", lanes("gm_float2", "xy", "gm_add_f32_ru(x.@, *f)")),
    ),
    "float4": (
        *("gm_float4", "gm::fma(x, y, x)"),
        *("gm_float4", lanes("gm_float4", "xyzw", "gm_fma_f32(x.@, y.@, x.@)")),
    ),
    "double2": (
        *("gm_double2", "gm::mul<gm::rn>(x, y)"),
        *("gm_double2", lanes("gm_double2", "xy", "gm_mul_f64_rn(x.@, y.@)")),
    ),
}


def sizes(path, platform):
    """Of each kernel: its instructions, or for AMD its bytes."""
    if platform.name == "hip":
        found = re.findall(r"(?m)^ *\d+: \w+ +(\d+) FUNC .* (\w+)$", call("readelf", "-sW", path))
        return {name: int(size) for size, name in found}
    tool = counts.disassembler() or pytest.skip("no cuobjdump")
    text = call(Path(tool).with_name("nvdisasm"), path)  # cuobjdump refuses clang's cubin
    text = re.sub(r"(?m)^\.text\.(\w+):", r"Function : \1", text)
    return {name: len(lines) for name, (lines, _) in counts.sass_listings(text).items()}


@pytest.fixture(scope="module")
def installed():
    return Installed(load_specs().catalog)


@pytest.mark.parametrize(
    "wanted", ["cuda:nvcc", "cuda:nvrtc", "cuda:clang", "hip:clang", "hip:hiprtc"]
)
def test_no_call_is_longer_than_in_c(tmp_path, installed, wanted):
    [platform] = (own for own in DEVICES if wanted.startswith(own.name))
    tools = [own for own in installed.find(platform) if wanted.endswith(own.compiler)]
    if not tools:
        pytest.skip(f"no {wanted}")
    source, code = Path(tmp_path, "pairs.cu"), tmp_path / "pairs.cubin"
    kernels = (
        f"KERNEL(cpp_{name}, {ours}, {short})\nKERNEL(c_{name}, {plain}, {long})\n"
        for name, (ours, short, plain, long) in PAIRS.items()
    )
    source.write_text(PRELUDE + "".join(kernels))
    command = tools[0].device_command(tools[0].target(platform.usual_arch))
    command += ["--no-gpu-bundle-output"] * (wanted == "hip:clang")
    call(*command, f"-I{INCLUDE}", source, "-o", code)
    size = sizes(code, platform)
    found = {name: (size[f"cpp_{name}"], size[f"c_{name}"]) for name in PAIRS}
    longer = {name: ours / plain for name, (ours, plain) in found.items() if ours > plain}
    # The newer back ends of AMD's lay out the branches of a division in another order.
    assert longer.keys() <= ({"bf16"} if platform.name == "hip" else set())
    assert max(longer.values(), default=1) < 1.01
    assert size["c_bf16"] > size["c_plain"] > size["c_itself"] > 0
