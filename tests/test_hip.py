"""AMD device code: on the CPU model, in the disassembly, and built for a real card."""

import re

import pytest

from gpumath.base.errors import MissingError
from gpumath.checks.backends.hip import hip_device
from gpumath.spec.load import load_specs
from gpumath.toolchain.installed import Installed
from support import HIPCC, build, function, needs

pytestmark = needs("hipcc")


def test_the_built_in_functions_pass_on_the_model(gpumath, chosen):
    names = chosen("hip")
    ran = gpumath("verify", *names, "--on", "hip-model", "--json")
    assert [row for row in ran.json["results"] if row["status"] != "passed"] == []
    assert ran.json["passed"] == len(names)


@pytest.mark.parametrize(
    ("target", "names", "count"),
    [
        ("hip-5.2:gfx1030", ["warp"], 161),
        ("hip-5.2:gfx1030:wave64", ["shfl*_u32", "ballot", "warp_add_f32"], 6),
    ],
)
def test_warps_of_32_and_of_64(gpumath, target, names, count):
    ran = gpumath("verify", *names, "--on", "hip-model", "--target", target)
    ran.skip_if_a_tool_is_missing()
    assert ran.out.endswith(f"{count} passed, 0 failed, 0 skipped\n"), ran.out


def test_subnormals_survive_on_a_gpu_that_flushes_by_default(gpumath):
    names = ("lt_f32", "fmin_f32", "floor_f32", "log_f32", "frexp_f32", "exp_bf16", "sqrt_cf32")
    ran = gpumath("verify", *names, "--on", "hip-model", "--target", "hip-5.2:gfx803")
    ran.skip_if_a_tool_is_missing()
    assert ran.out.endswith("7 passed, 0 failed, 0 skipped\n"), ran.out


def test_the_model_can_fail(gpumath, spec):
    """Each of these is right on the host, or right when an approximation happens to be exact."""
    on_amd = {"requires": "hip"}
    spec(
        function("branch", "return GM_ON_HIP ? -x : x;")
        + function(
            "lucky", "return __builtin_amdgcn_rcpf(x);", "1 / x", domain="1 < x < 2", **on_amd
        )
        + function(
            "narrow",
            "return (gm_u32)__builtin_popcount((gm_u32)gm_ballot(GM_FULL_MASK, 1)) + 0 * x;",
            "64",
            types="[u32]",
            **on_amd,
        )
        + function(
            "wide",
            "return (gm_u32)__builtin_popcountll(gm_ballot(GM_FULL_MASK, 1)) + 0 * x;",
            "64",
            types="[u32]",
            **on_amd,
        )
    )
    results = gpumath("verify", "mine", "--specs", "specs", "--on", "hip-model", "--json").results
    assert {name: row["status"] for name, row in results.items()} == {
        "gm_branch_f32": "failed",
        "gm_lucky_f32": "failed",
        "gm_narrow_u32": "failed",
        "gm_wide_u32": "passed",  # a ballot of all threads has 64 bits on gfx90a
    }


def test_it_sees_what_the_back_end_does(gpumath, spec):
    """The LLVM IR of the first has a product and a sum, and that of `rough` an exact exp."""
    on_amd = {"requires": "hip"}
    twice_rounded = {"reference": "rounded(x * x) - 1", "domain": "1 < x < 2", **on_amd}
    halving = 'asm("%sv_mul_f32 %%0, 0.5, %%0" : "+v"(x)); return x;'
    flushing = "s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 0\\n"
    spec(
        function("fused", "return x * x - 1;", **twice_rounded)
        + function("unfused", "return gm_mul_f32(x, x) - 1;", **twice_rounded)
        + function(
            "rough", "return __expf(x);", "exp(x)", max_ulp=1, domain="abs(x) < 80", **on_amd
        )
        + function("assembled", halving % "", "x / 2", **on_amd)
        + function("flushed", halving % flushing, "x / 2", **on_amd)
        + function("unknown", "return __builtin_amdgcn_cubeid(x, x, x);", **on_amd)
    )
    ran = gpumath("verify", "mine", "--specs", "specs", "--on", "hip-model", "--json")
    passed = {name for name, row in ran.results.items() if row["status"] == "passed"}
    assert (passed, ran.json["failed"]) == ({"gm_unfused_f32", "gm_assembled_f32"}, 4)
    assert 30 < ran.results["gm_rough_f32"]["worst"]["ulps"] < 100
    assert "stops at 'v_cubeid_f32" in ran.results["gm_unknown_f32"]["reason"]


def test_memory_is_updated_once_though_an_approximation_is_tried_three_ways(gpumath, spec):
    keys = {"signature": "void (T *at, T y)", "arguments": "{at: {updated: true}}"}
    spec(function("divide", "*at = gm_div_f32_rn(*at, y);", "at / y", **keys))
    assert gpumath("verify", "mine", "--specs", "specs", "--on", "hip-model").code == 0


def test_a_flushing_flag_reaches_the_model(gpumath, spec):
    spec(function("halve", "return x * 0.5f;", "x / 2", flag_proof="true"))
    command = ("verify", "mine", "--specs", "specs", "--on", "hip-model")
    assert gpumath(*command).code == 0
    assert gpumath(*command, "--flags=-fgpu-flush-denormals-to-zero").code == 1


# A type, a statement, and the instruction that it must compile to.
INSTRUCTIONS = [
    ("gm_f16x2", "gm_add_f16x2(p[0], p[1])", "v_pk_add_f16"),
    ("gm_f16x2", "gm_mul_f16x2(p[0], p[1])", "v_pk_mul_f16"),
    ("gm_f16x2", "gm_fma_f16x2(p[0], p[1], p[2])", "v_pk_fma_f16"),
    ("gm_f16", "gm_fma_f16(p[0], p[1], p[2])", "v_fmac?_f16"),
    ("gm_u32", "gm_dot_u8x4(p[0], p[1], p[2])", "v_dot4_u32_u8"),
    ("gm_u32", "gm_dot_u4x8(p[0], p[1], p[2])", "v_dot8_u32_u4"),
    ("gm_u32", "gm_dot_u16x2_sat(p[0], p[1], p[2])", "v_dot2_u32_u16 .* clamp"),
    ("gm_i32", "gm_dot_i8x4(p[0], p[1], p[2])", "v_dot4c?_i32_i8"),
    ("gm_i32", "gm_dot_i16x2(p[0], p[1], p[2])", "v_dot2c?_i32_i16"),
    (
        "float",
        "gm_dot_f16x2_fast(((gm_f16x2 *)p)[0], ((gm_f16x2 *)p)[1], p[2])",
        "v_dot2c?_f32_f16",
    ),
    ("gm_f16", "gm_shfl_xor_f16(GM_FULL_MASK, p[0], 1, 32)", "ds_bpermute_b32"),
    ("gm_u32", "gm_byte_perm_u32(p[0], p[1], p[2])", "v_perm_b32"),
    ("gm_f32x4", "gm_load_f32x4((float *)(p + 1))", "global_load_dwordx4"),
]


@pytest.mark.parametrize("arch", ["gfx906", "gfx90a", "gfx1030"])
def test_amds_own_instructions_are_used(tmp_path, arch):
    source = "#include <gpumath/gpumath.h>\n" + "".join(
        f'extern "C" __global__ void case{i}({own} *p) {{ p += threadIdx.x; *p = {call}; }}\n'
        for i, (own, call, _) in enumerate(INSTRUCTIONS)
    )
    command = [word.replace("gfx90a", arch) for word in HIPCC]
    text = build([*command, "--cuda-device-only", "-S"], source, folder=tmp_path).read_text()
    for i, (_, call, instruction) in enumerate(INSTRUCTIONS):
        code = re.search(rf"(?s)\ncase{i}:.*?s_endpgm", text)[0]
        assert len(re.findall(instruction, code)) == 1, call


@pytest.mark.parametrize("target", ["hip-5.2:gfx90a", "hip-6.4:gfx942", "hip-7.2:gfx942"])
def test_a_polynomial_is_the_code_of_the_compilers_own_fma(tmp_path, target):
    try:
        [(toolchain, own)] = Installed(load_specs().catalog).matching(target)
    except MissingError as error:
        pytest.skip(str(error))
    source = "#include <gpumath/rounded.h>\n" + "".join(
        f"""extern "C" __global__ void case{i}(float *p) {{
          float x = p[__builtin_amdgcn_workitem_id_x()], sum = 0.3f;
          for (int k = 16; k > 0; k--) sum = {fma}(sum, x, 1.0f / k);
          p[__builtin_amdgcn_workitem_id_x()] = sum;
        }}\n"""
        for i, fma in enumerate(["gm_fma_f32", "__builtin_fmaf"])
    )
    command = [*toolchain.device_command(own)[:-1], "-S"]
    text = build(command, source, folder=tmp_path).read_text()
    ours, theirs = re.findall(r"(?s)\ncase\d:(.*?)s_endpgm", text)
    assert re.findall(r"\t[sv]_\w+", ours) == re.findall(r"\t[sv]_\w+", theirs)


@pytest.mark.parametrize("flags", ["-ffp-contract=fast", "-funsafe-math-optimizations"])
def test_constants_do_not_let_an_operation_fuse_with_its_neighbour(gpumath, spec, flags):
    """Each body has a plain operation beside ours, or one that a flag could fold away."""
    exact = {"requires": "hip", "flag_proof": "true", "domain": "1 < x < 2"}
    spec(
        function("by_one", "return gm_fma_f32(x * x, 1, -1);", "rounded(x * x) - 1", **exact)
        + function(
            "no_addend", "return gm_fma_f32(x, x, -0.0f) - 1;", "rounded(x * x) - 1", **exact
        )
        + function("sum", "return gm_add_f32(x * x, -1);", "rounded(x * x) - 1", **exact)
        + function("twice", "return gm_mul_f32(x * x, 2) - 2;", "2 * rounded(x * x) - 2", **exact)
        + function(
            "lost", "return gm_add_f32(x, 4096) - 4096;", "rounded(x + 4096) - 4096", **exact
        )
        + function("zero", "return gm_fma_f32(-x, 0, 0);", "0", **exact)
    )
    ran = gpumath("verify", "mine", "--specs", "specs", "--on", "hip-model", f"--flags={flags}")
    assert ran.out.endswith("6 passed, 0 failed, 0 skipped\n"), ran.out


def test_special_values_survive_fast_math(gpumath):
    ran = gpumath("verify", "math", "--on", "hip-model", "--fast-math")
    assert ran.out.endswith("140 passed, 0 failed, 0 skipped\n"), ran.out


@pytest.mark.parametrize("own", ["f32", "f64"])
def test_round_takes_its_sign_last(tmp_path, own):
    """LLVM 15's back end ends round with an addition, and round(-0.25) comes out as +0."""
    source = f"""#include <gpumath/math.h>
    __global__ void kernel(gm_{own} *p) {{ p += threadIdx.x; *p = gm_round_{own}(*p); }}"""
    text = build([*HIPCC, "--cuda-device-only", "-S"], source, folder=tmp_path).read_text()
    assert re.findall(r"\bv_(add|bfi|or)_[bf]\d+", text)[-1] in ("bfi", "or")


@pytest.mark.skipif(bool(hip_device()), reason="there is an AMD GPU")
def test_the_backend_for_a_real_card_links_and_asks_the_runtime_for_one(gpumath, monkeypatch):
    ran = gpumath("verify", "--on", "hip")
    assert (ran.code, "no AMD GPU was found" in ran.err) == (3, True)
    monkeypatch.setattr("gpumath.checks.backends.hip.hip_device", lambda: "gfx90a")
    ran = gpumath("verify", "add_f16", "shfl_f32", "neg_f32", "--on", "hip", "--full")
    assert (ran.code, "the hip backend cannot start: hipError" in ran.err) == (3, True), ran.err
