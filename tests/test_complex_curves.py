"""Complex functions where a part cancels or is faint, beside mpmath."""

import math

import numpy as np
import pytest
from mpmath import mp

from support import loops

TYPES = {"cf32": np.complex64, "cf64": np.complex128}
INVERSES = ("asin", "acos", "atan", "asinh", "acosh", "atanh")


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    bodies = {
        f"{name}_{own}": (f"gm_{own} *z, gm_{own} *w", f"w[i] = gm_{name}_{own}(z[i]);")
        for name in (*INVERSES, "expm1", "log1p")
        for own in TYPES
    }
    return loops(tmp_path_factory.mktemp("curves"), "complex.h", **bodies)


def worst(ours, name, own, z):
    """In ULP, of either part, with its argument."""
    z = np.array(z, TYPES[own])
    w, errors = np.empty_like(z), []
    ours(f"{name}_{own}", z, w)
    for argument, found in zip(z.tolist(), w, strict=True):
        sizes = [abs(math.frexp(part)[1]) for part in (argument.real, argument.imag)]
        with mp.workprec(300 + 4 * max(sizes)):
            x = mp.mpc(argument)
            right = {"expm1": lambda x: mp.exp(x) - 1, "log1p": lambda x: mp.log(1 + x)}.get(name)
            right = (right or getattr(mp, name))(x)
            for got, exact in ((found.real, right.real), (found.imag, right.imag)):
                unit = float(np.spacing(type(got)(abs(exact))))
                errors.append((float(abs(float(got) - exact) / unit), str(argument)))
    assert not any(math.isnan(error) for error, _ in errors)
    return max(errors)


def angles(own, count):
    """Of every size, and mostly ordinary."""
    random, info = np.random.default_rng(3), np.finfo(TYPES[own])
    exponents = [*random.uniform(info.minexp / 2 - 8, info.maxexp - 1, count // 8)]
    exponents += [*random.uniform(-60, 12, count), *random.uniform(-2, 5, count)]
    return (2.0 ** np.array(exponents)).astype(info.dtype).tolist()


def around(x):
    """The number itself, and others at every distance from it."""
    return [
        x,
        *(x * (1 + sign * 2.0**-k) for k, sign in ((50, 1), (31, -1), (22, 1), (9, -1), (0, 1))),
    ]


@pytest.mark.parametrize("own", TYPES)
def test_expm1_where_the_real_part_is_0(ours, own):
    with mp.workprec(1300):
        level = [(float(-mp.log(mp.cos(y))), y) for y in angles(own, 160) if mp.cos(y) > 0]
    error = worst(ours, "expm1", own, [complex(x, y) for near, y in level for x in around(near)])
    assert error[0] <= 8, error


@pytest.mark.parametrize("own", TYPES)
def test_log1p_where_the_real_part_is_0(ours, own):
    circle = [(-2 * math.sin(t / 2) ** 2, math.sin(t)) for t in angles(own, 120)]
    error = worst(ours, "log1p", own, [complex(x, y) for near, y in circle for x in around(near)])
    assert error[0] <= 8, error


@pytest.mark.parametrize("own", TYPES)
@pytest.mark.parametrize("name", INVERSES)
def test_the_inverses_beside_the_branch_points_and_the_cuts(ours, name, own):
    info = np.finfo(TYPES[own])
    along = [0.5, 1 - info.epsneg, 1, 1 + info.eps, 1.01, -1, -3, 2.0**40]
    across = [
        info.smallest_subnormal,
        info.tiny,
        -(info.eps**2),
        info.eps,
        2.0**-33,
        -(2.0**-31),
        0.01,
    ]
    z = [complex(x, y) for x in along for y in across]
    error = worst(ours, name, own, [1j * x for x in z] if name in {"asinh", "atan"} else z)
    assert error[0] <= 8, error
