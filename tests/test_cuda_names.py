"""CUDA's names: which of them we cover, and what they give in HIP code."""

import re
from pathlib import Path

import cuda_digests
import pytest

from gpumath.base.errors import MissingError
from gpumath.checks.coverage import declared
from gpumath.evidence import api_names
from gpumath.evidence.api_names import Names
from gpumath.spec.load import load_specs
from gpumath.toolchain.installed import Installed
from support import HIPCC, INCLUDE, PROGRAMS, ROOT, build, call, function, needs


@needs("hipcc")
def test_hip_code_gets_the_bits_that_an_nvidia_gpu_gave():
    try:
        differing = cuda_digests.differing("hip-5.2:gfx90a")
    except MissingError as error:
        pytest.skip(str(error))
    # This one stays the SDK's, and keeps the subnormals that CUDA's flushes in global memory.
    assert differing == ["atomicAdd(float *, float)"]


@needs("hipcc")
def test_cuda_source_compiles_beside_hips_own_headers(tmp_path):
    (tmp_path / "port.c").write_text(
        """#include <hip/hip_fp16.h>
        #include <gpumath/cuda_compat.h>
        __global__ void kernel(float *f, double *d, unsigned *u, __half *h) {
          atomicAdd(f, __fadd_rd(f[1], f[2]));
          *d = __dsqrt_ru(*d);
          *u = __dp4a(__vsub4(u[0], u[1]), u[2], u[3]);
          atomicAdd(h, __hfma_relu(h[1], h[2], h[3]));
        }"""
    )
    call(*HIPCC, f"-I{INCLUDE}", "--cuda-device-only", "-S", "port.c", cwd=tmp_path)
    [listing] = tmp_path.glob("*.s")
    assert "v_dot4_u32_u8" in listing.read_text()


@needs("hipcc")
def test_a_cuda_reduction_compiles_unchanged(tmp_path):
    flags = ["--cuda-device-only", "-S", f"-I{INCLUDE}", "-include", "gpumath/cuda_compat.h"]
    call(*HIPCC, *flags, PROGRAMS / "reduction.cu", "-o", tmp_path / "sum.s")
    assert (tmp_path / "sum.s").read_text().count("ds_bpermute_b32") >= 2


@needs("hipcc")
@needs("nvcc")
def test_the_fp8_classes_give_what_cudas_do(tmp_path):
    source = PROGRAMS / "fp8_classes.cu"
    call(*HIPCC, "-O0", "--cuda-host-only", f"-I{INCLUDE}", source, "-o", tmp_path / "ours")
    call("nvcc", "-x", "c++", source, "-o", tmp_path / "theirs")
    ours, theirs = (call(tmp_path / name).splitlines() for name in ("ours", "theirs"))
    assert len(theirs) > 8000
    assert [pair for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1]][:3] == []


HINTED = [
    *("char", "signed char", "short", "int", "long", "long long", "float", "double"),
    *(f"unsigned {own}" for own in ("char", "short", "int", "long", "long long")),
    *(f"{u}{own}{n}" for u in ("", "u") for own in ("char", "short", "int") for n in (2, 4)),
    *("longlong2", "ulonglong2", "float2", "float4", "double2"),
    *("__half", "__half2", "__nv_bfloat16", "__nv_bfloat162"),
]


@needs("hipcc")
def test_loads_stores_and_atomics_take_every_type_that_cudas_take(tmp_path):
    source = """#include <gpumath/cuda_compat.h>
    template <class T> __device__ void all(T *p, const T *q) {
      __stwb(p, __ldg(q)), __stcg(p + 1, __ldca(q));
      __stcs(p + 2, __ldcg(p)), __stwt(p + 3, __ldcs(p));
      p[4] = __ldlu(q), p[5] = __ldcv(q), p[6] = __ldg(p);
    }
    extern "C" __global__ void wide(int4 *p) { __stwt(p, __ldcv(p + 1)); }
    extern "C" __global__ void lanes(float4 *p) { p[1] = atomicAdd(p, p[2]); }
    __global__ void pair(float2 *p) { p[1] = atomicAdd(p, p[2]); }
    """
    source += "".join(f"template __device__ void all({own} *, const {own} *);\n" for own in HINTED)
    listing = build([*HIPCC, "--cuda-device-only", "-S"], source, folder=tmp_path).read_text()
    wide, lanes = (
        re.search(rf"(?ms)^{name}:.*?s_endpgm", listing)[0] for name in ("wide", "lanes")
    )
    assert re.findall(r"(?:global|flat)_(load|store)_(\w+)", wide) == [
        ("load", "dwordx4"),
        ("store", "dwordx4"),
    ]
    assert len(re.findall(r"(?:global|flat)_atomic", lanes)) == 4


def test_the_porting_page_tells_overloads_apart():
    lines = (ROOT / "out" / "docs" / "porting.md").read_text().splitlines()

    def row(theirs, ours):
        [found] = (own for own in lines if own.startswith(f"| `{theirs}` |") and f"`{ours}`" in own)
        return found

    assert "`(int, int)`" in row("__hadd", "gm_havg_i32")
    assert re.search(r"`\(__half, __half\)`.*may fuse", row("__hadd", "gm_add_f16"))
    assert "`(float, float)`" in row("max", "gm_fmax_f32")
    assert "`(int, int)`" in row("min", "gm_min_i32")
    assert "A NaN gives 0" in row("__double2int_rn", "gm_i32_from_f64_rn")
    assert "A NaN" not in row("__float2int_rn", "gm_i32_from_f32_rn")


def test_a_name_counts_where_the_math_manual_documents_it():
    header = """
    /** \\ingroup CUDA_MATH_SINGLE */
    extern __DEPRECATED__("old") float __attribute__((const)) counted(float x);
    /** \\ingroup CUDA_MATH__HALF */
    __half operator+(__half a, __half b);
    /** \\ingroup CUDA_MATH__HALF */
    #define CONSTANT make(1)
    /** \\ingroup CUDART_MEMORY */
    int elsewhere(void);
    """
    assert list(declared(header)) == ["counted"]


@needs("nvcc")
def test_the_built_ins_cover_cudas_api(gpumath):
    ran = gpumath("coverage", "--json")
    names = {row["name"]: row for row in ran.json["names"]}
    assert ran.json["covered"] >= 0.95 * ran.json["counted"] > 750
    assert "gm_add_f32_rd" in names["__fadd_rd"]["ours"]
    assert [name for name, row in names.items() if not (row["ours"] or row["reason"])] == []
    assert {row["status"] for name, row in names.items() if "fp128" in name} == {"left out"}


@needs("nvcc")
def test_a_missing_name_is_a_finding_until_a_spec_has_it(gpumath, spec, monkeypatch):
    def standing(*options):
        ran = gpumath("coverage", *options, "--json")
        return ran.code, [(row["status"], row["ours"]) for row in ran.json["names"]]

    monkeypatch.setattr(
        "gpumath.commands.coverage.scan", lambda _: Names("nvcc 99", {"a.h": ["zetaf"]})
    )
    spec(function("zeta", "return x;", twin="zetaf"))
    assert standing() == (1, [("missing", [])])
    assert standing("--specs", "specs") == (0, [("covered", ["gm_zeta_f32"])])


def test_a_broken_record_is_named(gpumath):
    record = Path("out", api_names.FILE)
    record.parent.mkdir(parents=True)
    record.write_text('{\n"format": 1,\n')
    ran = gpumath("generate")
    assert (ran.code, ran.err.startswith(f"{record}:3")) == (2, True)


def test_cuda_13_5_is_covered_with_its_own_bits(gpumath, tmp_path):
    ran = gpumath("coverage", "cuda-13.5")
    ran.skip_if_a_tool_is_missing()
    assert (ran.code, "(100.0%)" in ran.out) == (0, True)
    home = Installed(load_specs().catalog).compiler_of("cuda-13.5").home
    source = PROGRAMS / "later_conversions.cu"
    call(
        "g++",
        "-x",
        "c++",
        "-O1",
        f"-I{INCLUDE}",
        f"-I{home}/include",
        source,
        "-o",
        tmp_path / "compare",
    )
    assert call(tmp_path / "compare") == "0 differ\n"
