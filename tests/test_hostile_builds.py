"""What has stopped hand-written headers from compiling, and flags that have changed their bits."""

import re

import pytest

from gpumath.base import ctext
from support import (
    HIPCC,
    INCLUDE,
    NVCC,
    PROGRAMS,
    STRICT,
    attempt,
    build,
    call,
    needs,
    needs_gpu,
    with_compilers,
)

EVERYTHING = "#include <gpumath/gpumath.hpp>\n"
WARP = "#include <gpumath/warp.hpp>\n"  # and so all that HALF_KERNEL calls
HEADERS = sorted(path for path in INCLUDE.rglob("*") if path.suffix in {".h", ".hpp"})
HIP_ASSEMBLY = [*HIPCC, "--cuda-device-only", "-S"]

HALF_KERNEL = """
__global__ void kernel(gm_f16 *h, gm_f16x2 *p, gm_bf16 *b, float *f) {
  h[0] = gm_fmax_f16(gm_add_f16_rd(h[1], h[2]), gm_f16_from_f32(f[0]));
  p[0] = gm_fma_f16x2(p[1], gm_shfl_xor_f16x2(GM_FULL_MASK, p[2], 1, 32), p[3]);
  b[0] = gm_maximum_bf16(gm_mul_bf16(b[1], b[2]), gm_abs_bf16(b[3]));
  f[1] = gm::add<gm::ru>(gm_f32_from_bf16(b[4]), (float)(gm::min)(gm_lane_id(), 3));
}
"""
NO_HALF = [
    f"-D__{vendor}_NO_{name}__"
    for vendor in ("CUDA", "HIP")
    for name in (
        *("HALF_OPERATORS", "HALF_CONVERSIONS", "HALF2_OPERATORS"),
        *("BFLOAT16_OPERATORS", "BFLOAT16_CONVERSIONS", "BFLOAT162_OPERATORS"),
    )
]
TO_ASSEMBLY = with_compilers([*NVCC, "-ptx"], HIP_ASSEMBLY)


def instructions(command, source, *flags, folder):
    text = build(command, source, *flags, folder=folder).read_text()
    found = re.findall(r"(?m)^\s+([a-z]\w*[._]\S*\s.*)", text)
    assert len(found) > 20
    return found


def test_every_macro_has_our_prefix_and_only_value_classes_have_operators():
    for path in (path for path in HEADERS if path.name != "cuda_compat.h"):
        text = path.read_text()
        names = re.findall(r"(?m)^#\s*(?:define|undef)\s+(\w+)", text)
        names = [name for name in names if f'pop_macro("{name}")' not in text]
        assert [name for name in names if not name.startswith("GM_")] == [], path
        assert "operator" not in ctext.tokens(text) or path.name == "values.hpp", path


@needs("clang")
@pytest.mark.parametrize("language", ["c", "cuda", "hip"])
def test_every_declaration_has_our_prefix(tmp_path, language):
    """So none can collide with what an SDK or glibc adds later, such as __hmax_nan or sinpi."""
    sides = ["-nogpuinc", "-nogpulib", "--cuda-device-only"] * (language != "c")
    sides += ["--offload-arch=gfx90a"] * (language == "hip")
    sides += ["-D__host__=", "-D__device__=__attribute__((device))"]
    command = ["clang", "-x", language, *sides, "-DGM_STANDALONE", "-fsyntax-only", f"-I{INCLUDE}"]
    # Without the SDK some bodies do not compile, but their declarations are there.
    command += ["-ferror-limit=0", "-Xclang", "-ast-dump", "-fno-color-diagnostics"]
    dump = attempt(*command, INCLUDE / "gpumath" / "gpumath.h").stdout
    top = [line for line in dump.splitlines() if re.match(r"[|`]-(Function|Var|Typedef)Decl", line)]
    names = [re.search(r"(\w+) '", line)[1] for line in top if " implicit " not in line]
    assert len(names) > 2000
    assert [name for name in names if not name.startswith("gm_")] == []


def test_a_c_library_may_declare_sinpi_and_rsqrt(tmp_path):
    own = "".join(f"static int {name} = 1;\n" for name in ("sinpi", "cospi", "rsqrt", "rsqrtf"))
    main = "int main(void) { return gm_sinpi_f64(sinpi) + gm_rsqrt_f32(rsqrtf) != cospi * rsqrt; }"
    source = f"#define GM_STANDALONE\n{own}#include <gpumath/math.h>\n{main}"
    assert call(build(["cc", "-std=c11"], source, "-lm", folder=tmp_path)) == ""


@pytest.mark.parametrize("command", TO_ASSEMBLY)
def test_turning_off_the_half_operators_changes_no_instruction(tmp_path, command):
    usual = instructions(command, WARP + HALF_KERNEL, folder=tmp_path)
    assert instructions(command, EVERYTHING + HALF_KERNEL, *NO_HALF, folder=tmp_path) == usual


@pytest.mark.parametrize("command", TO_ASSEMBLY)
def test_a_projects_macros_change_no_instruction(tmp_path, command):
    own = (
        ["cuda_fp16.h", "cuda_bf16.h"]
        if "nvcc" in command
        else ["hip/hip_fp16.h", "hip/hip_bfloat16.h"]
    )
    sdk = "".join(f"#include <{name}>\n" for name in (*own, "complex"))
    macros = ["min(a, b)", "max(a, b)", "abs(a)"]
    macros += ["__shfl_sync(...)", "__shfl_xor_sync(...)", "__ballot_sync(...)"]
    hostile = "".join(f"#define {macro} this does not compile\n" for macro in macros)
    hostile += "#define __CUDA_ARCH__ 1300\n#define __CUDACC__\n" * ("hipcc" in command)
    usual = instructions(command, WARP + HALF_KERNEL, folder=tmp_path)
    assert instructions(command, sdk + hostile + EVERYTHING + HALF_KERNEL, folder=tmp_path) == usual


@needs("hipcc")
def test_hip_is_chosen_although_cudas_macros_are_there_from_the_start(tmp_path):
    source = "#define __CUDA_ARCH__ 1300\n#define __CUDACC__\n#include <gpumath/rounded.h>\n"
    source += 'static_assert(GM_ON_HIP && !GM_ON_CUDA && GM_SM == 0 && GM_GFX == 0x90a, "");'
    assert "gfx90a" in build(HIP_ASSEMBLY, source, folder=tmp_path).read_text()


@pytest.mark.parametrize("command", with_compilers(["gcc", "-std=c11"], ["clang++", "-x", "c++"]))
def test_standalone_includes_nothing(tmp_path, command):
    flags = ["-DGM_STANDALONE", "-nostdinc", *STRICT, "-c"]
    source = "#include <gpumath/gpumath.h>\ngm_f16 f(gm_f16 x) { return gm_exp_f16(x); }\n"
    assert build([*command, *flags], source, folder=tmp_path).stat().st_size


@pytest.mark.parametrize("command", with_compilers([*NVCC, "-c"], [*HIPCC, "-c"]))
def test_both_passes_see_a_function_of_the_device(tmp_path, command):
    source = f"""{WARP}
    template <class T> struct traits {{
      typedef decltype(gm_shfl_f32(GM_FULL_MASK, T(), 0, 32)) type;
      static __host__ __device__ type first(T x) {{ return gm::shfl(GM_FULL_MASK, x, 0); }}
    }};
    static_assert(sizeof(traits<float>::type) == 4, "");
    __global__ void kernel(float *p) {{ *p = traits<float>::first(*p); }}
    """
    assert build(command, source, folder=tmp_path).stat().st_size


@pytest.mark.parametrize(
    "command",
    with_compilers(
        ["gcc", "-O0"],
        ["g++", "-x", "c++"],
        NVCC,
        [*NVCC, "-rdc=true"],
        HIPCC,
    ),
)
def test_two_translation_units_link(tmp_path, command):
    body = "gm_bf16 x = gm_div_bf16_ru(gm_bf16_from_f32(p[0]), gm_bf16_from_f32(p[1]));"
    body += "p[0] = gm_f32_from_bf16(x);"
    for name in ("first", "second"):
        text = f"#include <gpumath/gpumath.h>\nvoid {name}(float *p) {{ {body} }}\n"
        text += f"__global__ void {name}_kernel(float *p) {{ {body} }}\n" * (command[0][0] != "g")
        text += "int main(void) { float p[] = {6, 3}; first(p); return p[0] != 2; }" * (
            name == "first"
        )
        (tmp_path / f"{name}.c").write_text(text)
    call(*command, f"-I{INCLUDE}", "first.c", "second.c", "-lm", "-o", "both", cwd=tmp_path)
    assert call(tmp_path / "both") == ""


@needs("nvcc")
def test_the_old_half_type_and_the_old_shuffles(tmp_path):
    """No SDK before 11.8 can be installed, so a stand-in for their types tests our guards."""
    source = f"#include <gpumath/gpumath.h>\n{HALF_KERNEL.rpartition('f[1]')[0]}}}"
    flags = [f"-I{PROGRAMS / 'old_sdk'}", "-DGM_HAS_WARP_SYNC=0", "-ptx"]
    ptx = build(NVCC, source, *flags, folder=tmp_path).read_text()
    assert re.findall(r"shfl\S+", ptx) == ["shfl.bfly.b32"]
    assert "fma.rn.f16x2" in ptx


ROUNDED = ("*_rn", "*_rz", "*_ru", "*_rd")


@needs("hipcc")
@pytest.mark.parametrize(
    "flag", ["-ffast-math", "-ffp-contract=fast -fgpu-flush-denormals-to-zero"]
)
def test_rounded_functions_keep_their_bits_on_amd(gpumath, chosen, flag):
    names = chosen("hip", *ROUNDED, *["atomic", "half_extra"] * ("flush" in flag))
    ran = gpumath("verify", *names, "--on", "hip-model", f"--flags={flag}", "--json")
    assert (ran.json["failed"], ran.json["skipped"]) == (0, 0)
    assert ran.json["passed"] == len(names)


@needs_gpu
@pytest.mark.parametrize(
    "flag", ["--use_fast_math", "-ftz=true", "-fmad=false", "-G", "-rdc=true", " ".join(NO_HALF)]
)
def test_rounded_functions_keep_their_bits_on_nvidia(gpumath, flag):
    ran = gpumath("verify", *ROUNDED, "--on", "cuda", f"--flags={flag}", "--json")
    assert (ran.json["failed"], ran.json["skipped"]) == (0, 0)
    assert ran.json["passed"] >= 1700


@needs("nvcc")
@pytest.mark.parametrize("flag", ["--use_fast_math", "-ftz=true", "-fmad=false", "-G", "-rdc=true"])
def test_no_flag_changes_a_rounded_instruction(tmp_path, flag):
    """What can be shown without a GPU."""
    source = """#include <gpumath/gpumath.h>
    __global__ void kernel(float *p, double *d, gm_f16 *h) {
      p[0] = gm_add_f32_rn(gm_mul_f32_rn(p[0], p[1]), gm_f32_from_f64_ru(d[0]));
      p[1] = gm_div_f32_rz(gm_sqrt_f32_rd(p[2]), p[3]);
      h[0] = gm_add_f16_rn(gm_mul_f16_rn(h[0], h[1]), gm_f16_from_f32_rd(p[4]));
    }"""
    ptx = build(NVCC, source, flag, "-ptx", folder=tmp_path).read_text()
    assert set(re.findall(r"\b(?:add|mul|fma|div|sqrt|cvt)\.\S*f(?:16|32|64)\b", ptx)) == {
        *("add.rn.f32", "mul.rn.f32", "cvt.rp.f32.f64", "div.rz.f32", "sqrt.rm.f32"),
        *("add.rn.f16", "mul.rn.f16", "cvt.rm.f16.f32"),
    }
