"""Taking only what is needed: `init`, `--only`, `--prefix` and `--single-header`."""

import re
from pathlib import Path

import api_snapshot
import pytest

from support import HIPCC, NVCC, PROGRAMS, STRICT, call, needs, snapshot, with_compilers

TEN = [f"{name}_f{bits}_rd" for name in ("add", "mul", "div", "sqrt", "fma") for bits in (32, 64)]
HEADER = Path("out/include/gpumath/gpumath.h")


def test_init_starts_a_project_that_works(gpumath):
    ran = gpumath("init", "--prefix", "mylib", "--single-header", "--out", "third party")
    assert (ran.code, "wrote gpumath.yaml" in ran.out) == (0, True)
    assert gpumath("generate").code == gpumath("check").code == 0
    assert "mylib_midpoint_f32_rd" in Path("third party/include/gpumath/gpumath.h").read_text()
    assert gpumath("verify", "example").out.endswith("5 passed, 0 failed, 0 skipped\n")


def test_init_overwrites_nothing(gpumath):
    Path("mkdocs.yml").write_text("mine")
    assert gpumath("init").code == 0
    before = snapshot(".")
    assert before["mkdocs.yml"] == b"mine"
    ran = gpumath("init", "--prefix", "other")
    assert (ran.code, "gpumath.yaml is there already" in ran.err) == (2, True)
    assert snapshot(".") == before


def test_only_brings_what_is_called_and_no_more(gpumath):
    gpumath("generate", "--single-header", "--only", "gm_add_f32_rd")
    text = HEADER.read_text()
    assert "gm_soft_add_f32" in text
    assert not re.search(r"gm_soft_div|gm_add_f32_ru|gm_add_f64|fp16|GM_HAS_", text)
    assert gpumath("check", "--single-header", "--only", "add_f32_rd").code == 0


def test_ten_arithmetic_functions_fit_in_a_thousand_lines(gpumath):
    gpumath("generate", "--single-header", "--only", *TEN)
    assert [path.name for path in HEADER.parent.rglob("*")] == ["gpumath.h"]
    assert len(HEADER.read_text().splitlines()) < 1000


@pytest.fixture
def one_header(gpumath):
    gpumath("generate", "--single-header", "--overloads")
    Path("out/include/gpumath/gpumath.hpp").write_text('#include "gpumath.h"\n')


@needs("g++")
def test_everything_works_as_a_single_header(one_header):
    for source in (PROGRAMS / "cases.c", PROGRAMS / "overloads.cpp"):
        call("g++", "-x", "c++", *STRICT, "-Wno-pedantic", "-Iout/include", source, "-o", "cases")
        assert call("./cases") == "all cases hold on the host\n"


@pytest.mark.parametrize("command", with_compilers(NVCC, HIPCC))
@pytest.mark.parametrize(
    "name", ["cases.c", pytest.param("overloads.cpp", marks=pytest.mark.whole)]
)
def test_a_single_header_builds_for_a_device(one_header, command, name):
    call(*command, "-Iout/include", PROGRAMS / name, "-o", "cases")
    assert Path("cases").stat().st_size


@pytest.mark.parametrize("command", with_compilers(["g++", "-x", "c++", *STRICT], NVCC, HIPCC))
def test_two_vendored_copies_meet_in_one_file(gpumath, command):
    gpumath("generate", "--out", "one", "--prefix", "one")
    few = ("--only", "add_f16_ru", "pow_f32", "sqrt_cf32")
    gpumath("generate", "--out", "two", "--prefix", "two", "--single-header", "--overloads", *few)
    for folder in ("one", "two"):
        for name, text in snapshot(folder).items():
            assert not re.search(rb"(?i)\bgm(_|::)", text), name
    Path("main.c").write_text("""
    #include "one/include/gpumath/gpumath.hpp"
    #include "two/include/gpumath/gpumath.h"
    #if ONE_IN_CUDA || TWO_IN_HIP
    __global__ void kernel(float *p) { *p = one::pow(p[0], p[1]) + two::pow(p[2], p[3]); }
    #endif
    int main() { return one_pow_f32(2, 3) + two::pow(3.0f, 2.0f) != 17; }
    """)
    call(*command, "main.c", "-o", "main")
    assert call("./main") == ""


def test_no_released_name_has_gone():
    assert len(api_snapshot.released()) > 1500
    assert sorted(api_snapshot.released() - api_snapshot.current()) == []


def test_the_snapshot_has_every_name():
    missing = sorted(api_snapshot.current() - api_snapshot.released())
    assert missing == [], "run tools/api_snapshot.py"
