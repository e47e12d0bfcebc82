"""A plain `verify` aims its inputs by itself, and so finds faults that only a few inputs show."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from gpumath.base import paths
from gpumath.checks import folding, job
from gpumath.evidence import sweeps
from support import ROOT, call, edit, function

COMPLEX = "complex/algorithms_cf32.c"

# Slips in the built-in code: a function that shows each, its file, the old text and the new.
SLIPS = {
    "pow_f32_rd": ("correct/power.c", r"y > 15", "y >= 15"),
    "expm1_f32_rn": ("correct/exponential.c", r"x < -18", "x < -17"),
    "sinh_f32_rn": ("correct/exponential.c", r"-13(?=\)\) return gm_cr_by_sign\(odd)", "-11"),
    "exp_cf32": (COMPLEX, r", 80\)", ", 89)"),
    "log_cf32": (COMPLEX, r"gm_fma_f32\(lesser, lesser, -second\)", "0"),
}
WRONG_AT = {
    "pow_f32_rd": [3, 15],
    "expm1_f32_rn": [float.fromhex("-0x1.15423ep+4")],
    "sinh_f32_rn": [float.fromhex("0x1.d12ed2p-12")],
}


def inputs_of(result):
    return [list(map(float.fromhex, case["input"])) for case in result["examples"]]


def test_each_slip_in_the_built_in_code_is_caught(gpumath, monkeypatch):
    """No stored input helps, as none would with a user's own formula."""
    copy = Path(shutil.copytree(paths.SPECS, "built-in")).absolute()
    for file, old, new in SLIPS.values():
        text, count = re.subn(old, new, (copy / file).read_text())
        assert count, old
        (copy / file).write_text(text)
    edit(copy / "correct.yaml", "&lean {when: not slow_f64", "&lean {when: cuda")  # no thresholds
    monkeypatch.setattr(paths, "SPECS", copy)
    monkeypatch.setattr(sweeps, "read", lambda out: {})
    results = gpumath("verify", *SLIPS, "cosh_f16_rn", "--on", "host", "--json").results
    assert results.pop("gm_cosh_f16_rn")["status"] == "passed"
    found = {name: inputs_of(results[f"gm_{name}"]) for name in SLIPS}
    assert [name for name in SLIPS if not found[name]] == []
    for name, wrong_at in WRONG_AT.items():
        assert pytest.approx(wrong_at, rel=1e-6) in found[name]
    assert all(88.7 < x <= 89 for x, _ in found["exp_cf32"])
    for z in found["log_cf32"]:
        assert abs(complex(*z)) == pytest.approx(1, abs=1e-4)


def test_a_weakened_rounding_test_is_caught_by_the_stored_inputs(gpumath):
    ran = gpumath("verify", "exp_f32_ru", "--on", "host", "--json", "--flags=-DGM_CR_SLACK=0x8u")
    assert ran.results["gm_exp_f32_ru"]["examples"][0]["cause"] == "wrong value"


HELPERS = """
#define GM_IMPL_MINE_SHIFT 20
#define GM_IMPL_MINE_LIMIT ((1000 + 37) << GM_IMPL_MINE_SHIFT | 0x2345u)
GM_INLINE gm_bool gm_impl_mine_is_odd_one(float x) {
  return gm_bits_from_f32(x) == GM_IMPL_MINE_LIMIT;
}
"""
PAIR = {"signature": "T (T x, T y)"}
F64 = {"types": "[f64]"}
HIGH_WORD = "gm_bits_from_f64(x) >> 32 == 0x40123456"
ROOT_OF_CUBE = "T r = gm_cbrt_f32_rn(x), whole = gm_rint_f32(r);"

# Each is wrong on so few inputs that chance finds none.
NEEDLES = {
    "value": ("return x == -7.654321f ? 0 : x;", "x", {}),
    "beside": ("return x > 7.654321f && x < 7.654321f + 1e-6f ? 0 : x;", "x", {}),
    "quotient": ("return x == (T)1 / 777 ? 0 : x;", "x", F64),
    "exponent": ("return x == gm_ldexp_f64(1, -333) ? 0 : x;", "x", F64),
    "macro": ("return gm_impl_mine_is_odd_one(x) ? 0 : x;", "x", {}),
    "callee": ("return gm_value_f32(x);", "x", {}),
    "high_word": (f"return {HIGH_WORD} ? 0 : x;", "x", F64),
    "second": ("return y == 7.654321f && x > 0.2f && x < 4 ? 0 : x;", "x", PAIR),
    "integer": ("return x == 0x123456789ABCDEF1u ? 0 : x;", "x", {"types": "[u64]"}),
    "saturates": (  # the last input that does not round to 1
        "T y = gm_tanh_f32_rn(x); return gm_tanh_f32_rn(gm_nextafter_f32(x, x + x)) == 1 ? 1 : y;",
        "tanh(x)",
        {"rounding": "[rn]"},
    ),
    "overflows": (  # the last x whose quotient is finite
        "return y > 0.77 && y < 0.83 && gm_isinf_f64(gm_nextafter_f64(x, x + x) / y)"
        " ? x * x * x : x / y;",
        "x / y",
        {**PAIR, **F64},
    ),
    "cube": (
        f"{ROOT_OF_CUBE} return whole > 11 && gm_fmod_f32(whole, 2) == 1 && whole < 256 &&"
        " whole * whole * whole == x ? 0 : r;",
        "cbrt(x)",
        {"rounding": "[rn]"},
    ),
    "circle": (
        "return gm_abs_f64(x * x + y * y - 1) < 1e-15 && gm_abs_f64(x * y) > 0.1 ? 0 : x;",
        "x",
        {**PAIR, **F64},
    ),
}


def test_a_users_spec_is_aimed_at(gpumath, spec):
    entries = [function(name, body, exact, **keys) for name, (body, exact, keys) in NEEDLES.items()]
    spec("".join(entries), more="helpers: [mine.c]\n")
    Path("specs/mine.c").write_text(HELPERS)
    ran = gpumath("verify", "mine", "--specs", "specs", "--on", "host", "--json")
    assert len(ran.results) == len(NEEDLES)
    assert [name for name, row in ran.results.items() if not row.get("examples")] == []


def test_a_zero_remainder_has_the_sign_of_its_dividend(gpumath, spec):
    body = "return x == 0x1.7af2228000001p-945 ? gm_remainder_f64(x, least) : 0;"
    spec(function("rest", f"volatile T least = 0x1p-1074; {body}", "0", **F64))
    assert gpumath("verify", "rest", "--specs", "specs", "--on", "host").code == 0


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("x < -18", [-18]),
        ("x - 18 < 2 * 4 + 1", [18, 9]),
        ("x - 3 + 4", [3, 4]),
        ("x * 3 + 4 * 2", [3, 8]),
        ("f((127 - 42) << 23, 010)", [85 << 23, 8]),
        ("return -(0x1p-3f) /* 5 */ + y", [-0.125]),
        ("(gm_f32)1 / 65536 > 7 / 2", [2.0**-16, 3]),
        ("1e-9f < TEN / 4.", [1e-9, 2.5]),
        ("1 / 0, 1e999, 1.2.3, 0.5 << 1, 1 << -1", [1, 0, 0.5, 1, 1, -1]),
        (f"((gm_u64)1 << 63) * 4 + 3, {'9' * 400}", [3]),
    ],
)
def test_constant_expressions_are_worked_out(text, numbers):
    tokens = list(filter(None, folding.TOKEN.findall(text)))
    found = list(folding.numbers(folding.fold(tokens, {"TEN": 10}.get)))
    assert list(map(repr, found)) == list(map(repr, numbers))


def test_a_sweep_keeps_inputs_near_the_boundaries_of_every_mode(gpumath, monkeypatch):
    monkeypatch.setattr("gpumath.checks.backends.host.HostBackend.is_gpu", True)
    monkeypatch.setattr(job, "SAMPLES_BESIDE_A_SWEEP", 100)
    monkeypatch.setattr(job, "swept_range", lambda bits: range(0x3EC00000, 0x3EE00000))
    ran = gpumath("verify", "exp_f32_rn", "--on", "host", "--full", "--json")
    assert "0x3ed20da5" in ran.results["gm_exp_f32_rn"]["hardest"]  # nearly an f32 itself


def test_hundreds_of_hard_inputs_are_stored_and_fewer_give_way(tmp_path):
    assert (ROOT / "out" / sweeps.FILE).stat().st_size < 2 * 400_000  # for f32, and for f64
    known = sweeps.read(ROOT / "out")
    counts = [len(set(own.hardest)) for own in known.values() if "_f32_" in own.of]
    assert (len(counts), min(counts) > 400) == (32, True)

    def kept(rows):
        text = sweeps.with_added(tmp_path, "key", sweeps.Swept("f", rows))
        return json.loads(text)["references"]["key"]["hardest"]

    (tmp_path / sweeps.FILE).parent.mkdir(parents=True)
    old = {"format": 1, "references": {"key": {"of": "f", "hardest": ["0x1"]}}}
    (tmp_path / sweeps.FILE).write_text(json.dumps(old))
    assert [kept([]), kept(["0x2"]), kept(["0x2", "0x3"])] == [["0x1"], ["0x1"], ["0x2", "0x3"]]


def test_the_score_of_mutants_counts_faults_and_shows_survivors(tmp_path, spec):
    """A needle that no constant points to survives, and a change of no result is no fault."""
    needle = "gm_bits_from_f32(x) % 100003 * gm_bits_from_f32(x) % 1000003 == 77777"
    spec(function("hidden", f"return {needle} && x != x ? -x : x;"))
    tool = [sys.executable, ROOT / "tools" / "mutants.py", "hidden", "--specs", "specs"]
    out = call(*tool, "--count", 18, "--rows", 1 << 22, cwd=tmp_path)
    assert re.search(r"survivor .*\[&& -> \|\| 0 &&\]", out)
    caught, faults = map(int, re.search(r"\ncaught (\d+) of (\d+) faults", out).groups())
    assert faults - caught == out.count("survivor")
    assert f"{faults} wrong" in out
    assert re.search(r"18 mutants: \d+ same", out)
