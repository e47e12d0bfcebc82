"""The search, which holds a fast path against an accurate one, and inputs from files."""

import json
from pathlib import Path

import pytest

from gpumath.checks import job
from gpumath.evidence import sweeps
from support import edit, function

MINE = ("--specs", "specs", "--on", "host")

# x^2 is exactly a pair, and exactly a product of integers.
FAST = """
if (!(x > 1e-9 && x < 1e9)) return gv_no_estimate();
double high = gm_fma_f64_rn(x, x, 0), error = high * 1e-22;
return gv_estimated(high, gm_fma_f64_rn(x, x, -high) + error / 4, error, 0);
"""
ACCURATE = """
gm_u64 bits = gm_bits_from_f64(x), digits = bits << 11 | 1ull << 63;
unsigned __int128 square = (unsigned __int128)digits * digits;
int shift = !(square >> 127);
square <<= shift;
gv_accurate own = { {square >> 64, square, 0, 0}, 2 * (int)(bits >> 52) - 2044 - shift, false};
return own;
"""
BODY = "return gm_fma_f64_{{ mode }}(x, x, 0);"
NEEDLE = "gm_bits_from_f64(x) * 77777u % 50021 == 4321 && x > 1e-9 && x < 1e9"


def square(name, body=BODY, fast=FAST, accurate=ACCURATE, bits=120, **keys):
    paths = json.dumps({"fast": fast, "accurate": accurate, "bits": bits})
    keys = {"types": "[f64]", "rounding": "[rn, rd]", "paths": paths} | keys
    return function(name, body, "pow(x, 2)", **keys)


@pytest.fixture(autouse=True)
def _few_samples(monkeypatch):
    monkeypatch.setattr(job, "ARITHMETIC_SAMPLES", (100, 100))
    monkeypatch.setattr("gpumath.checks.literal_calls.choose", lambda *_: {})


def test_it_measures_each_path_and_finds_each_kind_of_fault(gpumath, spec):
    faults = {
        "bold": square("bold", fast=FAST.replace("error / 4", "error * 2")),
        "rough": square("rough", accurate=ACCURATE.replace("64, square,", "64, square | 1 << 12,")),
        "rare": square("rare", f"if ({NEEDLE}) return x; {BODY}"),
        "idle": square("idle", fast="return gv_no_estimate();"),
    }
    spec(square("right") + "".join(faults.values()))
    found = gpumath("verify", "mine", *MINE, "--search", 200_000, "--json").results
    right = found["gm_right_f64_rd"]
    assert right["status"] == "passed"
    assert right["search"]["inputs"] >= 200_000
    assert right["search"]["share"] == pytest.approx(0.25, abs=0.002)
    assert right["search"]["accurate_bits"] == 256
    assert right["search"]["nearest_bits"] > 15

    def cause(name):
        row = found[f"gm_{name}_f64_rn"]
        assert row["status"] == "failed"
        return row["reason"] or row["examples"][0]["cause"]

    assert {name: cause(name) for name in faults} == {
        "bold": "the fast path errs by more than its rounding test allows",
        "rough": "the accurate path has fewer right bits than 'paths' states",
        "rare": "wrong value",
        "idle": "its fast path gave an estimate for no input",
    }
    assert gpumath("verify", "mine", *MINE, "--json").results["gm_rare_f64_rn"]["failures"] == 0


def test_a_record_keeps_the_hardest_of_all_searches_and_the_page_tells(gpumath, spec):
    Path("gpumath.yaml").write_text("format: 1\nspecs: specs\nonly: [right]\n")
    spec(square("right"))
    Path("theirs").mkdir()
    Path("theirs/right.txt").write_text("# its square is 2^-104 from a double\n0x1.0000000000001p0")

    def stored(*options):
        assert gpumath("verify", "--on", "host", "--full", "--record", *options).code == 0
        [own] = json.loads(Path("out", sweeps.FILE).read_text())["references"].values()
        return own["hardest"]

    first = stored("--search", 2**18, "--inputs", "theirs")
    page = Path("out/docs/mine.md").read_text()
    assert "against the accurate one on 262,144 inputs, and used at most 0.25" in page
    assert "0x3ff0000000000001" not in first
    second = stored("--search", 2**12, "--seed", 2)
    assert set(first) < set(second)
    assert Path("out/docs/mine.md").read_text() == page


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"bits": 100}, "'bits' is a whole number from 116 to 256"),
        ({"types": "[f32]"}, "'paths' is for a function with one or two f64"),
        ({"fast": "return (;"}, "broken body of a path"),
    ],
)
def test_paths_that_cannot_be_searched_are_refused(gpumath, spec, keys, words):
    path = spec(square("right", **keys))
    ran = gpumath("verify", "right", *MINE)
    assert (ran.code, ran.err.startswith(f"{path}:"), words in ran.err) == (2, True, True)


def test_inputs_from_a_file_are_judged_and_a_bad_one_is_named(gpumath, spec):
    needle = "gm_bits_from_f32(x) * 3 == 0x24369D05u"  # which no constant points to
    spec(function("same", f"return {needle} ? 0 : x;"))
    command = ("verify", "same", *MINE)
    assert gpumath(*command).code == 0
    assert "no OPERATION.txt" in gpumath(*command, "--inputs", "specs").err
    Path("specs/same.txt").write_text("1.5\n\n-0x1.2468aep-103  # with either sign\n")
    ran = gpumath(*command, "--inputs", "specs")
    assert (ran.code, "gm_same_f32(0x1.2468aep-103) gave 0x0p+0" in ran.out) == (1, True)
    for wrong in ("1 2", "one", "1e39"):
        edit("specs/same.txt", "1.5\n", f"1.5\n{wrong}\n")
        ran = gpumath(*command, "--inputs", "specs")
        assert (ran.code, ran.err.startswith("specs/same.txt:2:")) == (2, True)
