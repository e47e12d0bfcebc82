"""Floored division beside NumPy's, whose definition it claims."""

import numpy as np
import pytest

from support import loops

TYPES = {"f16": np.float16, "f32": np.float32, "f64": np.float64}
TYPES |= {"i32": np.int32, "u32": np.uint32, "i64": np.int64, "u64": np.uint64}
THEIRS = {"floor_div": np.floor_divide, "floor_mod": np.mod}

pytestmark = pytest.mark.filterwarnings("ignore:.* encountered in")


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    bodies = {
        f"{name}_{own}": (
            f"gm_{own} *x, gm_{own} *y, gm_{own} *z",
            f"z[i] = gm_{name}_{own}(x[i], y[i]);",
        )
        for name in THEIRS
        for own in TYPES
    }
    return loops(tmp_path_factory.mktemp("floored"), "gpumath.h", **bodies)


def numbers(kind):
    """Edges, any bits, and numbers of every size up to 2^60."""
    random = np.random.default_rng(7)
    if np.issubdtype(kind, np.integer):
        edges = np.array([np.iinfo(kind).min, np.iinfo(kind).max], kind)
    else:
        edges = np.array([-0.0, 0.1, -0.1, np.inf, -np.inf, np.nan, np.finfo(kind).max], kind)
    sized = (random.normal(size=200) * 2 ** random.uniform(0, 60, 200)).astype(kind)
    anything = np.frombuffer(random.bytes(100 * edges.itemsize), kind)
    return np.concatenate([edges, np.arange(-7, 8).astype(kind), sized, anything])


@pytest.mark.parametrize("own", TYPES)
@pytest.mark.parametrize("name", THEIRS)
def test_it_has_the_bits_of_numpy(ours, name, own):
    x, y = (part.flatten() for part in np.meshgrid(*[numbers(TYPES[own])] * 2))
    found, wanted = np.empty_like(x), THEIRS[name](x, y)
    ours(f"{name}_{own}", x, y, found)
    same = (found == wanted) & (np.signbit(found) == np.signbit(wanted))
    wrong = ~(same | np.isnan(found) & np.isnan(wanted))
    assert list(zip(x[wrong], y[wrong], strict=True)) == []
