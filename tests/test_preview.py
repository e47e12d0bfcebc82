"""The functions in preview/, on every backend that is here."""

import pytest

from gpumath import evidence
from gpumath.fingerprint import Fingerprints
from gpumath.load import load_specs
from gpumath.resolve import resolve
from support import INCLUDE, PREVIEW, PREVIEW_SPECS, needs, needs_gpu

ON_AMD = needs("hipcc")


@pytest.fixture(scope="module")
def library():
    return resolve(load_specs([PREVIEW_SPECS]))


@pytest.fixture(scope="module")
def functions(library):
    built_in = resolve(load_specs()).functions
    return [function for function in library.public() if function.symbol not in built_in]


def assert_all_pass(gpumath, functions, *options):
    ran = gpumath("verify", *(f.symbol for f in functions), *PREVIEW, *options, "--json")
    assert [row for row in ran.json["results"] if row["status"] != "passed"] == []
    assert ran.json["passed"] == len(functions) > 100


def test_it_only_adds_to_the_built_ins(functions):
    assert load_specs([PREVIEW_SPECS]).notices == ()
    assert len(functions) >= 1602
    assert not (INCLUDE / "gpumath" / "cuda_compat.h").exists()


@pytest.mark.parametrize(
    "backend",
    ["host", pytest.param("hip-model", marks=ON_AMD), pytest.param("cuda", marks=needs_gpu)],
)
def test_every_function(gpumath, functions, backend):
    assert_all_pass(gpumath, functions, "--on", backend)


@pytest.mark.parametrize(
    ("backend", "flags"),
    [
        ("host", "-ffast-math"),
        pytest.param("hip-model", "-fgpu-flush-denormals-to-zero", marks=ON_AMD),
        pytest.param("cuda", "--use_fast_math", marks=needs_gpu),
    ],
)
def test_exact_functions_keep_their_bits(gpumath, functions, backend, flags):
    exact = [f for f in functions if f.flag_proof]
    assert_all_pass(gpumath, exact, "--on", backend, f"--flags={flags}")


def test_the_evidence_is_current_and_from_the_host_and_the_model(library, functions):
    hashes = Fingerprints(library)
    records = evidence.read_own(PREVIEW_SPECS.parent / "generated").values()
    runs = [run for record in records for run in record.runs]
    assert [r for r in runs if not r.is_current(library.functions[r.function], hashes)] == []
    for platform in ("host", "hip"):
        ran = {run.function for run in runs if run.on.platform == platform}
        assert ran == {function.symbol for function in functions}


@needs("nvcc")
def test_every_function_compiles_for_cuda_without_a_warning(gpumath, functions, tmp_path):
    names = ", ".join(function.symbol for function in functions)
    (tmp_path / "gpumath.yaml").write_text(f"format: 1\nonly: [{names}]\n")
    ran = gpumath("compile", *PREVIEW, "--target", "cuda-13.0:sm_90")
    ran.skip_if_a_tool_is_missing()
    assert (ran.code, " 0 failed" in ran.out) == (0, True), ran.out
