"""Atomic updates under contention, which `verify` does not make."""

import pytest

from support import HIPCC, INCLUDE, NVCC, PROGRAMS, call, needs, needs_gpu, with_compilers

CONTENTION = PROGRAMS / "contention.cu"


@needs("g++")
def test_threads_of_the_host(tmp_path):
    flags = ["-x", "c++", "-std=c++17", "-O1", "-pthread", f"-I{INCLUDE}"]
    call("g++", *flags, CONTENTION, "-o", tmp_path / "race")
    assert call(tmp_path / "race") == "266 checks, 0 failed\n"


@pytest.mark.parametrize("command", with_compilers(NVCC, HIPCC))
def test_the_program_compiles_with_a_device_compiler(tmp_path, command):
    call(*command, "-std=c++17", f"-I{INCLUDE}", "-c", CONTENTION, "-o", tmp_path / "race")
    assert (tmp_path / "race").stat().st_size


@needs_gpu
@needs("compute-sanitizer")
def test_threads_of_the_gpu(tmp_path):
    race = tmp_path / "race"
    call("nvcc", "-arch=native", "-std=c++17", f"-I{INCLUDE}", CONTENTION, "-o", race)
    assert call(race) == call(race, "exact") == "273 checks, 0 failed\n"
    assert "ERROR SUMMARY: 0 errors" in call("compute-sanitizer", race)
