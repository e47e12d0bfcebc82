"""The committed headers, in programs such as their users write."""

import re
from pathlib import Path

import pytest

from support import (
    HIPCC,
    INCLUDE,
    NVCC,
    PROGRAMS,
    ROOT,
    STRICT,
    attempt,
    build,
    call,
    function,
    needs,
    needs_gpu,
    with_compilers,
)

CASES = PROGRAMS / "cases.c"
OVERLOADS = PROGRAMS / "overloads.cpp"


@pytest.mark.parametrize(
    "command",
    with_compilers(
        ["gcc", "-std=c11", "-O0"],
        ["gcc", "-O3", "-march=native", "-ffp-contract=fast"],
        ["gcc", "-O2", "-march=native", "-ffast-math"],
        ["g++", "-x", "c++", "-std=c++17", "-O2"],
        ["clang", "-O2", "-march=native", "-ffp-contract=fast"],
        ["clang", "-O2", "-ffast-math"],
    ),
)
def test_the_cases_on_the_host(tmp_path, command):
    call(*command, f"-I{INCLUDE}", CASES, "-lm", "-o", tmp_path / "cases")
    assert call(tmp_path / "cases") == "all cases hold on the host\n"


@pytest.mark.parametrize(
    "command", with_compilers(["g++", "-std=c++17"], ["clang++", "-std=c++17"])
)
def test_the_overloads_on_the_host(tmp_path, command):
    call(*command, *STRICT, f"-I{INCLUDE}", OVERLOADS, "-o", tmp_path / "cases")
    assert call(tmp_path / "cases") == "all cases hold on the host\n"


@needs_gpu
def test_the_overloads_on_the_gpu(tmp_path):
    call("nvcc", "-x", "cu", "-arch=native", f"-I{INCLUDE}", OVERLOADS, "-o", tmp_path / "cases")
    assert call(tmp_path / "cases").endswith("all cases hold on the GPU\n")


def test_a_stride_has_64_bits(tmp_path):
    call("cc", "-O2", f"-I{INCLUDE}", PROGRAMS / "far_stride.c", "-o", tmp_path / "far")
    assert call(tmp_path / "far") == "1 2\n"


@pytest.mark.parametrize(
    "family", ["rounded", "math", "correct", "correct_f64", "packets", "complex", "integer"]
)
@needs("nvcc")
def test_a_family_without_halves_includes_no_half_header(family):
    included = call(*NVCC, "-M", f"-I{INCLUDE}", INCLUDE / "gpumath" / f"{family}.h")
    assert "config.h" in included
    assert not re.search("fp16|bf16", included)


@needs_gpu
@pytest.mark.parametrize(
    "flag", ["-O2", "--use_fast_math", "-ftz=true", "-fmad=false", "-G", "-rdc=true"]
)
def test_the_cases_on_the_gpu(tmp_path, flag):
    call("nvcc", "-x", "cu", "-arch=native", flag, f"-I{INCLUDE}", CASES, "-o", tmp_path / "cases")
    assert call(tmp_path / "cases").endswith("all cases hold on the GPU\n")


def assembly(tmp_path, command, statement):
    source = f"#include <gpumath/rounded.h>\n__global__ void kernel(float *p) {{ {statement}; }}\n"
    return build(command, source, folder=tmp_path).read_text()


PRODUCT_AND_SUM = "p[0] = gm_sub_f32_rn(gm_mul_f32_rn(p[0], p[1]), p[2])"


@needs("nvcc")
def test_cuda_gets_the_instruction_under_fast_math(tmp_path):
    statement = f"{PRODUCT_AND_SUM}; p[3] = gm_sqrt_f32_ru(gm_div_f32_rd(p[3], p[4]))"
    ptx = assembly(tmp_path, [*NVCC, "--use_fast_math", "-ptx"], statement)
    found = re.findall(r"\b(?:mul|sub|fma|div|sqrt)\.\S*f32", ptx)
    assert found == ["mul.rn.f32", "sub.rn.f32", "div.rm.f32", "sqrt.rp.f32"]


@needs("hipcc")
@pytest.mark.parametrize("flag", ["-ffp-contract=fast", "-ffast-math"])
def test_hip_does_not_fuse_or_set_the_mode(tmp_path, flag):
    command = [*HIPCC, flag, "--cuda-device-only", "-S"]
    code = assembly(tmp_path, command, PRODUCT_AND_SUM)
    found = re.findall(r"\bv_(mul|add|sub|fma|mac|mad)\w*_f32", code)
    assert found in (["mul", "add"], ["mul", "sub"])
    assert "s_setreg" not in assembly(tmp_path, command, "p[0] = gm_add_f32_ru(p[0], p[1])")


@pytest.mark.parametrize("command", with_compilers(NVCC, HIPCC))
def test_the_cases_and_the_readmes_kernel_compile(tmp_path, command):
    kernel = re.search(r"```cuda\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    (tmp_path / "readme.c").write_text(kernel)
    for source in (CASES, OVERLOADS, tmp_path / "readme.c"):
        call(*command, f"-I{INCLUDE}", "-c", source, "-o", tmp_path / "object.o")
        assert (tmp_path / "object.o").stat().st_size


@pytest.mark.parametrize("command", with_compilers(NVCC, HIPCC, ["gcc", "-O2"], ["clang"]))
def test_an_unsupported_call_says_what_it_needs(gpumath, spec, command):
    spec(function("newest", "return x;", requires="sm >= 90"))
    gpumath("generate", "--specs", "specs", "--only", "newest")
    head = "__global__ void" if "-x" in command else "void"

    def compiled(statement):
        Path("use.c").write_text(
            f"#include <gpumath/mine.h>\n{head} f(float *p) {{ {statement}; }}"
        )
        return attempt(*command, "-Iout/include", "-c", "use.c")

    assert compiled("*p = 1").returncode == 0
    done = compiled("*p = gm_newest_f32(*p)")
    assert done.returncode != 0
    assert "gm_newest_f32 needs sm >= 90" in done.stdout + done.stderr


@pytest.mark.parametrize(
    "target",
    [
        "host",
        pytest.param("cuda-13.0:sm_90", marks=needs("nvcc")),
        pytest.param("hip-5.2:gfx90a", marks=needs("hipcc")),
    ],
)
def test_the_functions_compile_without_a_warning(gpumath, chosen, target):
    names = chosen(target.partition("-")[0])
    ran = gpumath("compile", "--target", target, "--only", *names)
    ran.skip_if_a_tool_is_missing()
    assert (ran.code, " 0 failed" in ran.out) == (0, True), ran.out


def test_any_name_may_be_an_operation(gpumath, spec):
    Path("gpumath.yaml").write_text("format: 1\nspecs: specs\nonly: [mine]\n")
    spec("".join(function(name, "return x;") for name in ("same", "in", "not", "mode", "double")))
    assert gpumath("compile", "--target", "host").code == 0


def test_a_warning_fails_compile(gpumath, spec):
    Path("gpumath.yaml").write_text("format: 1\nspecs: specs\nonly: [mine]\n")
    spec(function("sloppy", "int unused; return x;"))
    ran = gpumath("compile", "--target", "host")
    assert (ran.code, "unused" in ran.out) == (1, True)
