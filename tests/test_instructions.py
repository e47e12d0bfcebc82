"""Speed that the disassembly shows."""

import re
import shutil

import pytest

from gpumath.bench import counts
from gpumath.model.platforms.cuda import CUDA
from gpumath.spec.load import load_specs
from gpumath.spec.resolve import resolve
from gpumath.toolchain.installed import Installed
from support import INCLUDE, call, needs

disassembles = pytest.mark.skipif(
    not (shutil.which("nvcc") and counts.disassembler()), reason="no nvcc or no cuobjdump"
)

ELEMENTS = {"f32x4": "float", "f64x2": "double", "f16x8": "gm_f16", "bf16x8": "gm_bf16"}
EXACT_FAMILIES = ("rounded", "half", "warp", "memory", "dot", "integer")


@disassembles
@pytest.mark.parametrize("arch", [pytest.param("sm_80", marks=pytest.mark.whole), "sm_90"])
def test_no_exact_or_native_function_is_longer_than_its_equivalent(gpumath, arch):
    library = resolve(load_specs())
    target = library.catalog.target(f"cuda-13.0:{arch}")
    names = [
        f.symbol
        for f in library.public()
        if f.equivalent
        and (f.choose(target).native or (f.family in EXACT_FAMILIES and not f.max_ulp))
    ]
    ran = gpumath("bench", *names, "--target", target, "--json")
    ran.skip_if_a_tool_is_missing()
    found = {
        name: (own["ours"]["instructions"], own["twin"]["instructions"])
        for name, row in ran.results.items()
        if "twin" in (own := row["counts"])
    }
    assert len(found) > 600
    longer = {symbol: ours / theirs for symbol, (ours, theirs) in found.items() if ours > theirs}
    # These also branch to code of ours for the high orders, which takes a bounded time.
    assert longer.keys() <= {f"gm_{name}_{own}" for name in ("jn", "yn") for own in ("f32", "f64")}
    assert max(longer.values(), default=1) < 1.04


@disassembles
def test_a_reduction_of_a_fixed_width_is_the_loop_that_one_writes_by_hand(tmp_path):
    cases = [(own, width) for own in ("f32", "f64", "i32") for width in (4, 16, 32)]
    source = "#include <gpumath/warp.h>\n"
    for own, width in cases:
        ours = f"v = gm_warp_add_{own}_width(GM_FULL_MASK, v, {width});"
        theirs = f"for (int gap = {width} / 2; gap; gap /= 2) v += __shfl_xor_sync(~0u, v, gap);"
        for name, text in (("ours", ours), ("theirs", theirs)):
            source += f'extern "C" __global__ void {name}_{own}_{width}(gm_{own} *p) {{'
            source += f"gm_{own} v = p[threadIdx.x]; {text} p[threadIdx.x] = v; }}\n"
    (tmp_path / "widths.cu").write_text(source)
    call("nvcc", "-arch=sm_90", "-cubin", f"-I{INCLUDE}", "widths.cu", cwd=tmp_path)
    tool = counts.disassembler()
    beside = {"NVDISASM_PATH": tool.rpartition("/")[0]}
    listings = counts.sass_listings(call(tool, "-sass", tmp_path / "widths.cubin", env=beside))
    for own, width in cases:
        ours, theirs = (listings[f"{name}_{own}_{width}"][0] for name in ("ours", "theirs"))
        assert len(ours) <= len(theirs), ours


@disassembles
def test_packets_move_in_one_instruction_and_convert_in_none(tmp_path):
    kernels = {
        f"{load}_{packet}": (element, f"gm_store_{packet}(to, gm_{load}_{packet}(from))")
        for packet, element in ELEMENTS.items()
        for load in ("load", "ldg")
    }
    for vector, packet in (("float4", "f32x4"), ("double2", "f64x2")):
        there = f"gm_{packet}_from_{vector}(*from)"
        kernels[f"plain_{vector}"] = (vector, "*to = *from")
        kernels[f"both_{vector}"] = (vector, f"*to = gm_{vector}_from_{packet}({there})")
    source = "#include <gpumath/gpumath.h>\n" + "".join(
        f'extern "C" __global__ void {name}({t} *to, const {t} *from) {{ {statement}; }}\n'
        for name, (t, statement) in kernels.items()
    )
    (tmp_path / "moves.cu").write_text(source)
    call("nvcc", "-arch=sm_90", "-cubin", f"-I{INCLUDE}", "moves.cu", cwd=tmp_path)
    tool = counts.disassembler()
    beside = {"NVDISASM_PATH": tool.rpartition("/")[0]}
    listings = counts.sass_listings(call(tool, "-sass", tmp_path / "moves.cubin", env=beside))
    code = {name: lines for name, (lines, _) in listings.items()}
    for name in kernels:
        moves = [line.split()[0] for line in code[name] if line.startswith(("LDG", "STG", "LDL"))]
        assert moves == ["LDG.E.128" + ".CONSTANT" * name.startswith("ldg"), "STG.E.128"], name
    assert len(code["both_float4"]) == len(code["plain_float4"])
    assert len(code["both_double2"]) == len(code["plain_double2"])


@needs("hipcc")
@pytest.mark.parametrize("arch", ["gfx90a", "gfx1030"])
def test_a_directed_sum_or_product_has_at_most_12_instructions(gpumath, arch):
    names = ("add_f32_r[zud]", "mul_f32_r[zud]")
    ran = gpumath("bench", *names, "--target", f"hip-5.2:{arch}", "--json")
    ran.skip_if_a_tool_is_missing()
    counts = {name: row["counts"]["ours"]["instructions"] for name, row in ran.results.items()}
    assert len(counts) == 6
    assert {name: count for name, count in counts.items() if not 1 < count <= 12} == {}


@needs("hipcc")
def test_moving_wide_arguments_is_not_counted_on_amd(gpumath):
    ran = gpumath("bench", "add_f64_rn", "fma_f64_rn", "--target", "hip-5.2:gfx90a", "--json")
    ran.skip_if_a_tool_is_missing()
    assert [row["counts"]["ours"]["instructions"] for row in ran.results.values()] == [1, 1]


@disassembles
def test_no_fast_activation_is_longer_than_the_usual_formula(gpumath):
    public = resolve(load_specs()).public()
    names = [f.symbol for f in public if f.family == "activations" and f.suffix == "fast"]
    ran = gpumath("bench", *names, "--target", "cuda-13.0:sm_90", "--json")
    ran.skip_if_a_tool_is_missing()
    counts = {
        name: [row["counts"][own]["instructions"] for own in ("ours", "usual")]
        for name, row in ran.results.items()
    }
    assert len(counts) == 16
    assert {name: pair for name, pair in counts.items() if pair[0] > pair[1]} == {}


@disassembles
def test_sm_100a_converts_small_floats_and_never_fuses_pairs(tmp_path):
    """ptxas 12.9 and 13.0 make one fma of a packed product and a packed sum, despite their .rn."""
    (tmp_path / "new.cu").write_text("""#include <gpumath/gpumath.h>
    extern "C" {
    __global__ void narrow(gm_float2 *p) { *p = gm_float2_from_e2m1x2(gm_e2m1x2_from_float2(*p)); }
    __global__ void six(float *p) { *p = gm_f32_from_e3m2(gm_e3m2_from_f32(*p)); }
    __global__ void chance(float *p, gm_u32 *r, gm_bf16 *to) { *to = gm_bf16_from_f32_rs(*p, *r); }
    __global__ void apart(gm_f32x4 *p) { *p = gm_add_f32x4(gm_mul_f32x4(p[0], p[1]), p[2]); }
    }""")
    tool = counts.disassembler()
    for nvcc in Installed(load_specs().catalog).find(CUDA):
        if nvcc.compiler != "nvcc" or "sm_100a" not in nvcc.architectures:
            continue
        call(*nvcc.program, "-arch=sm_100a", "-cubin", f"-I{INCLUDE}", "new.cu", cwd=tmp_path)
        beside = {"NVDISASM_PATH": tool.rpartition("/")[0]}
        listings = counts.sass_listings(call(tool, "-sass", tmp_path / "new.cubin", env=beside))
        code = {name: " ".join(lines) for name, (lines, _) in listings.items()}
        assert (code["narrow"].count("E2M1"), code["six"].count("E3M2")) == (2, 2)
        assert "PACK_AB.RS" in code["chance"]
        assert ("FFMA" in code["apart"], "FMUL2" in code["apart"]) == (
            False,
            nvcc.version >= (13, 5),
        )


@disassembles
def test_no_correctly_rounded_f32_function_needs_f64_on_a_geforce(tmp_path):
    """Only the call of the rare path converts: its arguments, and its result. rsqrt has none."""
    family = next(own for own in load_specs().families if own.name == "correct")
    nearest = [f for f in family.public() if f.suffix == "rn"]
    source = "#include <gpumath/correct.h>\n" + "".join(
        f'extern "C" __global__ void {f.stem}(float *p) {{ p += 2 * threadIdx.x; '
        f"*p = {f.symbol}({', '.join(['p[0]', 'p[1]'][: len(f.signature.inputs)])}); }}\n"
        for f in nearest
    )
    (tmp_path / "all.cu").write_text(source)
    call("nvcc", "-arch=sm_89", "-cubin", f"-I{INCLUDE}", "all.cu", cwd=tmp_path)
    tool = counts.disassembler()
    beside = {"NVDISASM_PATH": tool.rpartition("/")[0]}
    listings = counts.sass_listings(call(tool, "-sass", tmp_path / "all.cubin", env=beside))
    assert len(listings) == 32
    for name, (lines, _) in listings.items():
        wide = [line for line in lines if re.search(r"\bD(ADD|MUL|FMA|SETP)|F64|64H", line)]
        assert [line for line in wide if "F2F" not in line] == [], name
        assert len(wide) in ({0} if name == "rsqrt_f32_rn" else {2, 3}), name


@disassembles
def test_a_correctly_rounded_f32_function_to_nearest_leaves_room_for_every_warp(gpumath):
    ran = gpumath("bench", "correct", "--rivalled", "--target", "cuda-13.0:sm_90", "--json")
    ran.skip_if_a_tool_is_missing()
    many = {name for name, row in ran.results.items() if row["counts"]["ours"]["registers"] > 24}
    assert many == {f"gm_{name}_f32_rn" for name in ("atan2", "pow", "lgamma", "tgamma")}
