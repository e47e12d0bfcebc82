"""The correctly rounded functions, and the parts of the verifier that prove them."""

import ctypes
import json
import os
import struct
from pathlib import Path

import coefficients
import duo_coefficients
import lean
import pytest

from gpumath.checks import job
from gpumath.evidence import sweeps
from gpumath.model.problem import reference_key
from gpumath.spec.load import load_specs
from gpumath.workspace.generate import open_workspace
from gpumath.workspace.project import Project
from support import INCLUDE, PROGRAMS, ROOT, build, call, function
from vectors import arms, needs_vectors, numpys

FUNCTIONS = [
    f
    for own in load_specs().families
    if own.name in {"correct", "half_correct"}
    for f in own.functions
    if f.rounds
]
SINGLE = {f.entry.operation: f for f in FUNCTIONS if f.symbol.endswith("_f32_rn")}


def test_the_script_reproduces_the_coefficients():
    assert coefficients.text() == coefficients.OUTPUT.read_text()


def test_every_fast_path_stays_well_within_its_slack(tmp_path):
    flags = ["-O2", f"-I{INCLUDE}", f"-I{ROOT / 'gen/verify'}", "-lmpfr", "-lm"]
    call("cc", PROGRAMS / "fast_path_errors.c", *flags, "-o", tmp_path / "errors")
    shares = dict(map(str.split, call(tmp_path / "errors", 20_000).splitlines()))
    assert shares.keys() == SINGLE.keys()
    assert {name: share for name, share in shares.items() if not 0 < float(share) < 0.7} == {}


def test_the_script_reproduces_the_coefficients_in_duos():
    assert duo_coefficients.text() == duo_coefficients.OUTPUT.read_text()


def test_the_paths_in_duos_stay_well_within_their_errors_and_mostly_settle(tmp_path):
    flags = ["-O1", f"-I{INCLUDE}", f"-I{ROOT / 'gen/verify'}", "-lmpfr", "-lm"]
    call("cc", PROGRAMS / "duo_errors.c", *flags, "-o", tmp_path / "errors")
    rows = [line.split() for line in call(tmp_path / "errors", 8000).splitlines()]
    assert len(rows) == 23
    assert [row for row in rows if not (0 < float(row[1]) < 0.2 and float(row[2]) > 0.995)] == []


def test_the_search_reproduces_a_lean_kernels_constants():
    """The fit misrounds an argument of this one."""
    assert lean.definition("cosh") in lean.OUTPUT.read_text()


def test_the_script_reproduces_the_tables_that_lean_kernels_share():
    assert lean.points() == lean.POINTS.read_text()


def test_rsqrt_is_right_from_any_seed_that_nvidia_may_give(tmp_path):
    flags = ["-O2", "-march=native", f"-I{INCLUDE}", "-lm", "-o", tmp_path / "seeds"]
    call("cc", PROGRAMS / "rsqrt_seeds.c", *flags)
    tried, wrong, wrong_from_further_off = map(int, call(tmp_path / "seeds").split())
    assert (tried > 3 * 2**24, wrong, wrong_from_further_off > 0) == (True, 0, True)


def test_the_stored_inputs_catch_constants_that_were_not_searched(gpumath, spec):
    """Those of acosh have the same fit, but were moved for other arguments."""
    body = "return gm_cr_lean_log_in_base(gm_cr_of_acosh(), gm_cr_rows_acosh(), x);"
    special = "{x == 1: 0, x == 0: -inf, x < 0: nan, x == inf: inf}"  # part of the reference
    spec(function("unsearched", body, "log(x)", rounding="[rn]", special=special))
    ran = gpumath("verify", "unsearched", "--specs", "specs", "--on", "host")
    assert (ran.code, "wrong" in ran.out) == (1, True), ran.err


def test_the_accurate_paths_are_right_on_their_own(gpumath):
    ran = gpumath("verify", "correct", "--on", "host", "--flags=-DGM_CR_SLACK=0x10000000u")
    assert ran.out.endswith("128 passed, 0 failed, 0 skipped\n")


def test_the_hardest_inputs_need_the_accurate_paths(gpumath):
    """So they are among the samples, and they are hard."""
    ran = gpumath("verify", "sin_f32_r?", "exp_f32_r?", "--on", "host", "--flags=-DGM_CR_SLACK=1u")
    assert ran.code == 1


def test_the_evidence_has_the_whole_proof():
    store, known = open_workspace(Project(out=ROOT / "out")).store, sweeps.read(ROOT / "out")
    runs = (run for own in ("correct", "half_correct") for run in store.own(own).runs)
    proofs = (
        run
        for run in runs
        if run.full and any(own.target.platform.name == "cuda" for own in run.on)
    )
    on_gpu = {run.function: run for run in proofs}
    assert len(FUNCTIONS) == 32 * 5 * 4
    for f in FUNCTIONS:
        bits = f.type.scalar.bits * len(f.signature.parameters)
        run = on_gpu[f.symbol]
        assert run.inputs > 10**10 if bits == 64 else run.exhaustive, f.symbol
        assert f.type.scalar.bits == 16 or known[reference_key(f)].hardest, f.symbol
        assert bits != 32 or f.mode.name in known[reference_key(f)].digests, f.symbol


SINE = {"reference": "sin(x)", "rounding": "[rd]"}
NEEDLE = "gm_bits_from_f32(x) * 3 == 0x24369D05u"  # 0x0C123457, which no constant points to


@pytest.fixture
def swept(gpumath, spec, monkeypatch):
    """Sweeps a body for sin on the host, over 2^19 tiny inputs, where the value is just below x."""
    monkeypatch.setattr("gpumath.checks.backends.host.HostBackend.is_gpu", True)
    monkeypatch.setattr(job, "SAMPLES_BESIDE_A_SWEEP", 100)
    monkeypatch.setattr(job, "swept_range", lambda bits: range(0x0C100000, 0x0C180000))
    monkeypatch.setenv("CFLAGS", os.environ.get("CFLAGS", "") + " -DGV_CHUNK_BITS=14")

    def sweep(body, *options):
        spec(function("sine", body, **SINE))
        command = ("verify", "sine", "--specs", "specs", "--on", "host", "--full", "--json")
        return gpumath(*command, *options).results["gm_sine_f32_rd"]

    return sweep


def test_digests_settle_a_sweep_and_hide_no_fault(swept):
    wrong = f"return {NEEDLE} ? x : gm_sin_f32_rd(x);"
    right = swept("return gm_sin_f32_rd(x);")
    assert (right["status"], len(set(right["digests"]))) == ("passed", 32)

    [mine] = next(
        own.functions for own in load_specs([Path("specs")]).families if own.name == "mine"
    )
    known = sweeps.Swept("sine", [], {"rd": " ".join(right["digests"])})
    Path("out", sweeps.FILE).parent.mkdir(parents=True)
    Path("out", sweeps.FILE).write_text(sweeps.with_added(Path("out"), reference_key(mine), known))
    again = swept("return gm_sin_f32_rd(x);")
    assert (again["inputs"], again["digests"]) == (right["inputs"], right["digests"])
    assert [case["input"] for case in swept(wrong)["examples"]] == [["0x1.2468aep-103"]]


def test_a_broken_record_of_sweeps_is_named(gpumath):
    Path("out", sweeps.FILE).parent.mkdir(parents=True)
    row = {"of": "gm_exp_f32_rn", "digests": {"rn": "12"}}
    Path("out", sweeps.FILE).write_text(json.dumps({"format": 1, "references": {"key": row}}))
    ran = gpumath("verify", "exp_f32_rn", "--on", "host")
    assert (ran.code, ran.err.startswith(f"out/{sweeps.FILE}:1:")) == (2, True)


def test_a_scattered_sweep_finds_a_rare_fault(gpumath, spec, monkeypatch):
    monkeypatch.setattr("gpumath.checks.backends.host.HostBackend.is_gpu", True)
    monkeypatch.setattr(job, "LIBRARY_SAMPLES", (100, 100))
    rare = "gm_bits_from_f32(x) * 77777u % 262147 == 0x23457 ? -1"  # no constant is such an x
    body = f"return {rare} : gm_hypot_f32_rn(x, y);"
    spec(function("length", body, "hypot(x, y)", "T (T x, T y)", rounding="[rn]"))
    for rows, code in ((1000, 0), (2_000_000, 1)):
        monkeypatch.setattr(job, "SCATTERED_ROWS", rows)
        assert (
            gpumath("verify", "length", "--specs", "specs", "--on", "host", "--full").code == code
        )


@needs_vectors
def test_the_outside_vectors_agree(tmp_path):
    source = "#include <gpumath/correct.h>\n"
    for name, f in SINGLE.items():
        arguments = ", ".join(parameter.name for parameter in f.signature.parameters)
        source += (
            f"{f.signature.declaration('own_' + name)} {{ return {f.symbol}({arguments}); }}\n"
        )
    library = ctypes.CDLL(build(["cc", "-O1", "-shared", "-fPIC"], source, "-lm", folder=tmp_path))

    def rank(bits):
        return (
            None
            if bits & 0x7FFFFFFF > 0x7F800000
            else bits
            if bits >> 31 == 0
            else 0x7FFFFFFF - bits
        )

    count, differing = 0, []
    for (name, bits, tolerance), rows in [*numpys().items(), *arms().items()]:
        for row in rows if bits == 32 and name in SINGLE else ():
            *inputs, want = (int(word, 16) for word in row)
            own = getattr(library, f"own_{name}")
            own.restype = ctypes.c_float
            got = own(*(ctypes.c_float.from_buffer_copy(struct.pack("I", x)) for x in inputs))
            ours, theirs = rank(*struct.unpack("I", struct.pack("f", got))), rank(want)
            count += 1
            if ours != theirs and (None in (ours, theirs) or abs(ours - theirs) > tolerance):
                differing.append((name, inputs))
    assert count > 10_000
    # C leaves signalling NaNs open. Arm's pow(sNaN, 0) and pow(1, sNaN) are NaN, and ours are 1.
    assert all(name == "pow" and {0x7F800001, 0xFF800001} & {*row} for name, row in differing), (
        differing
    )
