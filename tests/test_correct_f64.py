"""The correctly rounded functions of f64. `test_verify` has their plain runs and searches."""

import re
import shutil

import f64_angle_tables
import f64_special_tables
import f64_tables
import pytest

import hard_f64
from gpumath.bench import counts
from gpumath.evidence import sweeps
from gpumath.model.problem import reference_key
from gpumath.spec.load import load_specs
from gpumath.workspace.generate import open_workspace
from gpumath.workspace.project import Project
from support import INCLUDE, NVCC, PROGRAMS, ROOT, build, call, needs
from vectors import VECTORS, needs_vectors

FAMILIES = {own.name: own for own in load_specs().families}
FUNCTIONS = FAMILIES["correct_f64"].public()
NEAREST = {f.entry.operation: f for f in FUNCTIONS if f.suffix == "rn"}
MODES = ("rn", "rz", "ru", "rd")
HEADER = "#include <gpumath/correct_f64.h>\n"


@pytest.fixture
def verified(gpumath, monkeypatch):
    """Results on the host, from the edges, the stored hard inputs and a few samples."""
    monkeypatch.setattr("gpumath.checks.job.LIBRARY_SAMPLES", (500, 500))

    def run(flags, *options, names=("correct_f64",)):
        command = ("verify", *names, "--on", "host", "--search", 0, "--json")
        return gpumath(*command, f"--flags={flags}", *options).results

    return run


def failed(results):
    return {name for name, row in results.items() if row["status"] != "passed"}


def kernel(function):
    arguments = ", ".join(f"p[{i}]" for i, _ in enumerate(function.signature.parameters))
    statement = f"p += 2 * threadIdx.x; *p = {function.symbol}({arguments});"
    return f'extern "C" __global__ void {function.stem}(double *p) {{ {statement} }}\n'


def test_it_has_all_that_f32_has():
    theirs = {f.symbol.replace("_f32_", "_f64_") for f in FAMILIES["correct"].public()}
    assert {f.symbol for f in FUNCTIONS if f.paths} == theirs


@pytest.mark.parametrize("script", [f64_tables, f64_angle_tables, f64_special_tables])
def test_the_scripts_reproduce_the_tables(script):
    assert script.text() == script.OUTPUT.read_text()


def test_the_accurate_paths_are_right_on_their_own(verified):
    results = verified("-O0 -DGM_CD_TRUST=0")
    assert (len(results), failed(results)) == (128, set())


def test_the_stored_inputs_catch_a_weakened_rounding_test(verified):
    """Each bound is a thousandth of what it should be. Four fast paths are that much better than
    their bounds at all their stored inputs."""
    results = verified("-O0 -DGM_CD_SLACK=0.001")
    caught = {name.split("_")[1] for name in failed(results)}
    assert NEAREST.keys() - caught == {"acosh", "hypot", "log", "log10"}


def test_inputs_that_are_hard_by_construction_pass(verified, tmp_path):
    folder = hard_f64.write(tmp_path / "hard")
    results = verified(
        "-O0", "--inputs", folder, names=[own.stem + "_f64_r?" for own in folder.iterdir()]
    )
    assert (len(results), failed(results)) == (36, set())
    assert min(row["given"] for row in results.values()) > 100


@needs_vectors
def test_the_published_hard_inputs_pass(verified):
    results = verified("-O1", "--inputs", VECTORS / "hard64")
    assert failed(results) == set()
    assert sum(row.get("given", 0) for row in results.values()) > 4 * 40_000


def test_no_flag_of_the_host_changes_a_bit(verified):
    names = ("exp_f64_rd", "log1p_f64_rn", "pow_f64_rn", "sin_f64_ru", "erfc_f64_rn")
    results = verified("-O3 -march=native -ffast-math -ffp-contract=fast", names=names)
    assert (len(results), failed(results)) == (5, set())


def test_real_inputs_stay_on_the_fast_path(tmp_path):
    """Chance sends one in some 10,000 on. A small power of 2 has a value of few digits, such as
    1 + 2^-40 + 2^-81, which is really that near to a boundary."""
    listed = (
        f"{('ONE', 'TWO')[len(f.signature.inputs) - 1]}({name})" for name, f in NEAREST.items()
    )
    flags = [f"-DFUNCTIONS={' '.join(listed)}", f"-I{INCLUDE}", "-lm"]
    call("cc", PROGRAMS / "real_inputs.c", *flags, "-o", tmp_path / "real")
    rows = [line.split() for line in call(tmp_path / "real").splitlines()]
    assert len(rows) == 32 * 4 * 7
    allowed = {"special": 0, "power": 0.015}
    assert [row for row in rows if int(row[4]) > int(row[3]) * allowed.get(row[2], 0.002)] == []


@pytest.mark.skipif(
    not (shutil.which("nvcc") and counts.disassembler()), reason="no nvcc or no cuobjdump"
)
def test_the_accurate_paths_cost_few_registers(tmp_path):
    """One mode of each function, in turn."""
    chosen = [f for i, f in enumerate(FUNCTIONS) if f.suffix == MODES[i // 4 % 4]]
    source = HEADER + "".join(map(kernel, chosen))
    made = build(["nvcc", "-x", "cu", "-arch=sm_90", "-cubin"], source, folder=tmp_path)
    usage = call(counts.disassembler(), "-res-usage", made)
    registers = {name: int(own) for name, own in re.findall(r"Function (\w+):\s+REG:(\d+)", usage)}
    assert len(registers) == 32
    most = {name: 64 if re.match("pow|.gamma", name) else 48 for name in registers}
    assert {name: own for name, own in registers.items() if own > most[name]} == {}


@needs("nvcc")
def test_a_kernel_carries_only_its_own_tables(tmp_path):
    def tables(name):
        source = HEADER + kernel(NEAREST[name])
        ptx = build([*NVCC, "-ptx"], source, folder=tmp_path).read_text()
        return " ".join(re.findall(r"(?m)^\.(?:global|const) .*?(\S+)\[\d+\]", ptx))

    others = "log|_sin|atan|erf|gamma"
    assert "exp_table" in (own := tables("exp"))
    assert re.findall(others, own) == []
    assert re.findall("exp|" + others, tables("hypot")) == []


def test_cpp_calls_them_for_a_double(gpumath, tmp_path):
    gpumath("generate", "--single-header", "--overloads", "--only", "exp", "pow")
    source = """#include "out/include/gpumath/gpumath.h"
    int main() {
      double down = gm::exp<gm::rd>(100.0), up = gm::exp<gm::ru>(100.0);
      bool mixed = gm::pow<gm::rd>(3.0f, 33.0) == 5559060566555523.0;
      return !(down == 0x1.3494a9b171bf4p+144 && up == 0x1.3494a9b171bf5p+144 && mixed);
    }"""
    assert call(build(["g++", "-x", "c++", "-std=c++17"], source, folder=tmp_path)) == ""


def test_the_evidence_has_a_search_on_a_gpu_and_its_hardest_inputs():
    runs = open_workspace(Project(out=ROOT / "out"), ["correct_f64"]).store.own("correct_f64").runs
    known = sweeps.read(ROOT / "out")
    searched = {run.function for run in runs if run.searched >= 10**10 and 0 < run.share < 1}
    assert searched == {f.symbol for f in FUNCTIONS}
    assert {len(known[reference_key(f)].hardest) for f in FUNCTIONS} == {512}
