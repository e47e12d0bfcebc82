"""The built-in functions and the example specs pass, and the options of `verify` do their job."""

import pytest

from support import BACKENDS, EXAMPLE_SPECS, function, needs


@pytest.mark.parametrize("backend", BACKENDS)
def test_every_built_in_function(gpumath, backend):
    ran = gpumath("verify", "--on", backend, "--json")
    assert [row for row in ran.json["results"] if row["status"] == "failed"] == []
    assert ran.json["passed"] >= 3590
    assert ran.code == 0


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_built_in_functions_under_fast_math(gpumath, chosen, backend):
    names = chosen(backend)
    ran = gpumath("verify", *names, "--on", backend, "--json", "--fast-math")
    assert [row for row in ran.json["results"] if row["status"] == "failed"] == []
    assert (ran.code, ran.json["passed"]) == (0, len(names))


@needs("clang")
@pytest.mark.parametrize("flags", [[], ["--fast-math"]], ids=["default", "fast-math"])
def test_exact_code_under_clang(gpumath, flags):
    ran = gpumath("verify", "rounded", "bits", "--target", "host:x86_64:clang", *flags)
    assert [line for line in ran.out.splitlines() if line.startswith("FAIL")] == []
    assert ran.code == 0


@pytest.mark.parametrize("backend", BACKENDS)
def test_the_example_specs(gpumath, backend):
    ran = gpumath("verify", "softplus_f32", "gm_twice_*", "--specs", EXAMPLE_SPECS, "--on", backend)
    assert ran.out.endswith("9 passed, 0 failed, 0 skipped\n")
    assert ran.code == 0


def test_the_seed_fixes_the_inputs(gpumath):
    def worst(seed):
        ran = gpumath("verify", "tan_f64", "--on", "host", "--json", "--seed", seed)
        return ran.results["gm_tan_f64"]["worst"]

    assert worst(5) == worst(5) != worst(6)


def test_what_did_not_run_is_counted_as_skipped(gpumath, spec):
    spec(function("device", "return x;", requires="cuda"))
    ran = gpumath("verify", "device", "add_f32", "--specs", "specs", "--on", "host", "--budget", 0)
    assert "unsupported on host" in ran.out
    assert "the time budget ran out" in ran.out
    assert ran.out.endswith("0 passed, 0 failed, 2 skipped\n")
