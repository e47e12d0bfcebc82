"""C++ as libraries write it: their own classes, the value classes, and a header for each family."""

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

GENERIC = PROGRAMS / "generic.cpp"
THRUST = PROGRAMS / "thrust_and_cub.cu"
CXX = ["g++", "-x", "c++", "-std=c++17", *STRICT]
ON_GPU = ["nvcc", "-x", "cu", "-arch=native"]

pytestmark = needs("g++")


def output(command, source, folder):
    call(*command, f"-I{INCLUDE}", source, "-o", folder / "program")
    return call(folder / "program")


def test_likes_values_and_vectors_on_the_host(tmp_path):
    assert output([*CXX, "-O2"], GENERIC, tmp_path) == "all cases hold on the host\n"


@needs_gpu
@pytest.mark.parametrize("flag", ["-O2", "--use_fast_math"])
def test_likes_values_and_vectors_on_the_gpu(tmp_path, flag):
    assert output([*ON_GPU, flag], GENERIC, tmp_path).endswith("all cases hold on the GPU\n")


@pytest.mark.parametrize(
    "command",
    with_compilers(
        [*NVCC, "-ptx", "-fdevice-syntax-only"], [*HIPCC, "--cuda-device-only", "-fsyntax-only"]
    ),
)
def test_likes_values_and_vectors_compile_in_a_kernel(tmp_path, command):
    done = attempt(*command, f"-I{INCLUDE}", GENERIC, cwd=tmp_path)
    assert (done.returncode, "error" in done.stderr) == (0, False), done.stderr


def test_every_format_converts_computes_and_knows_its_limits(tmp_path):
    printed = output(CXX, PROGRAMS / "every_format.cpp", tmp_path)
    assert re.fullmatch(r"0 of \d{7} differ\n", printed), printed


@needs("pkg-config")
def test_eigens_classes_and_matrices(tmp_path):
    found = attempt("pkg-config", "--cflags", "eigen3")
    if found.returncode:
        pytest.skip("no Eigen")
    command = [*CXX, *found.stdout.replace("-I", "-isystem").split()]
    assert output(command, PROGRAMS / "eigen.cpp", tmp_path) == "all cases hold on the host\n"


@needs("nvcc")
def test_thrust_and_cub_take_a_value_class(tmp_path):
    call(*NVCC, "-ptx", f"-I{INCLUDE}", THRUST, "-o", tmp_path / "kernels.ptx")
    assert "fma.rn.bf16" in (tmp_path / "kernels.ptx").read_text()


@needs_gpu
def test_thrust_and_cub_on_the_gpu(tmp_path):
    assert output([*ON_GPU, "-DEVERY_ALGORITHM"], THRUST, tmp_path) == "0\n"


def test_the_manuals_example(tmp_path):
    source = re.search(r"(?s)```cpp\n(#include.*?)```", (ROOT / "docs" / "cpp.md").read_text())[1]
    assert build([*CXX, "-c"], source, folder=tmp_path).stat().st_size


def test_a_family_is_enough_and_a_refusal_names_the_others(tmp_path):
    source = """#include <gpumath/bits.hpp>
    int whole = gm::abs(-1) % 2;
    gm_float2 lanes = gm::abs(gm_float2{1, -1});
    float missing = gm::gelu(1.0f);"""
    (tmp_path / "use.c").write_text(source)
    done = attempt(*CXX, "-c", "-H", f"-I{INCLUDE}", "use.c", cwd=tmp_path)
    [error] = re.findall(r"error: .*", done.stderr)
    assert re.search(r"gelu.*a_header_that_is_not_included<\S*activations_hpp>", error)
    assert not re.search(r"gpumath/(half|math|complex)|/complex\n", done.stderr)


MINE = """
#include <acme/mine.hpp>
struct Tiny { unsigned short bits; };
template <> struct my::like<Tiny> { using type = my_e6m9; };
static_assert(my::limits<Tiny>::digits == 10 && my::limits<my::e6m9>::max().bits == 0x7DFF, "");
int main() {
  my::e6m9 x(1.5f);
  Tiny doubled = my::twice(Tiny{x.bits});
  return !(x * x + 1 == my::e6m9(3.25f) && my::convert<float>(doubled) == 3 && twice(x) == 3 &&
           my::twice(my_float4{1, 2, 3, 4}).w == 8 && my::twice(2) == 5);
}
"""


def test_a_users_library_gets_all_of_it(gpumath, spec):
    """Its format has no arithmetic. The functions are just right enough for the cases above."""
    Path("gpumath.yaml").write_text(
        "format: 1\nspecs: specs\nlibrary: acme\nprefix: my\nbuiltins: false\noverloads: true\n"
    )
    cast = {"signature": "R (T x)", "operation": "convert"}
    widen = "return gm_f32_from_bits(((gm_u32)x.bits << 14) + (96u << 23));"
    narrow = "R y = {(gm_u16)((gm_bits_from_f32(x) - (96u << 23)) >> 14)}; return y;"
    entries = [
        function("twice", "return 2 * x;", "2 * x"),
        function("twice", "x.bits += 512; return x;", "2 * x", types="[e6m9]"),
        function("f32_from", widen, types="[e6m9]", to="[f32]", **cast),
        function("e6m9_from", narrow, to="[e6m9]", **cast),
        function("f32_from", "return (float)x;", types="[i32]", to="[f32]", **cast),
        function("e6m9_from", "return gm_e6m9_from_f32(x);", types="[i32]", to="[e6m9]", **cast),
        function("add", "return x + y;", "x + y", "T (T x, T y)"),
        function("mul", "return x * y;", "x * y", "T (T x, T y)"),
        function("eq", "return x == y;", "x == y", "bool (T x, T y)"),
    ]
    spec("".join(entries))
    spec(function("twice", "return 2 * x + 1;", "2 * x + 1", types="[i32]"), family="whole")
    Path("specs/data").mkdir()
    Path("specs/data/types.yaml").write_text(
        "format: 1\ntypes:\n  e6m9: {kind: float, bits: 16, precision: 10}\n"
    )
    assert (ran := gpumath("generate")).code == 0, ran.err
    Path("use.cpp").write_text(MINE)
    call("g++", "-std=c++11", *STRICT, "-Iout/include", "use.cpp", "-o", "use")
    assert call("./use") == ""


def test_a_specs_header_keeps_the_name_that_it_took(gpumath, spec):
    spec(function("twice", "return 2 * x;", "2 * x"), more="header: gpumath/mine.hpp\n")
    assert gpumath("generate", "--specs", "specs", "--only", "mine").code == 0
    assert "return 2 * x;" in Path("out/include/gpumath/mine.hpp").read_text()
    Path("use.cpp").write_text(
        "#include <gpumath/gpumath.hpp>\nint main() { return gm::twice(0); }"
    )
    call("g++", "-Iout/include", "use.cpp", "-o", "use")
    assert call("./use") == ""
