"""What verify cannot try of the activations: subnormal tails, and other GPUs' approximations."""

import pytest

from gpumath.spec.load import load_specs
from support import INCLUDE, PROGRAMS, call


def test_the_bounds_hold_down_to_the_last_subnormal(tmp_path):
    source = PROGRAMS / "activation_tails.c"
    call("cc", "-O1", f"-I{INCLUDE}", source, "-lm", "-o", tmp_path / "tails")
    worst = dict(line.split() for line in call(tmp_path / "tails").splitlines())
    if not worst:
        pytest.skip("long double is no wider than double")
    [family] = (own for own in load_specs().families if own.name == "activations")
    bounds = {f.symbol: f.max_ulp for f in family.public() if f.type.name == "f64"}
    assert worst.keys() == bounds.keys()
    assert {name: own for name, own in worst.items() if float(own) > bounds[name]} == {}


def test_the_estimates_are_right_at_both_ends_of_the_hardwares_error(tmp_path):
    source = PROGRAMS / "estimate_margins.c"
    call("cc", "-O1", f"-I{INCLUDE}", source, "-lm", "-o", tmp_path / "margins")
    rows = {name: own for name, *own in map(str.split, call(tmp_path / "margins").splitlines())}
    [family] = (own for own in load_specs().families if own.name == "activations")
    estimated = (f for f in family.public() if f.entry.synthesized and len(f.implementations) > 1)
    assert rows.keys() == {f"{f.entry.operation}_{f.type.scalar.name}" for f in estimated}
    assert {name for name, (wrong, *_) in rows.items() if int(wrong)} == set()
    assert max(float(unsettled) for _, _, unsettled, _ in rows.values()) < 0.01
    assert max(int(in_tails) for *_, in_tails in rows.values()) < 50  # of over 80,000
    assert sum(bool(int(narrowly_wrong)) for _, narrowly_wrong, *_ in rows.values()) > 15
