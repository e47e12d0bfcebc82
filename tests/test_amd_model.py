"""The model of AMD's GPUs, apart from our headers: ordinary HIP beside NumPy's results."""

import ctypes
from functools import cache

import numpy as np
import pytest

from gpumath.base.errors import MissingError
from gpumath.checks.backends.hip_model import HipModelBackend
from gpumath.spec.load import load_specs
from gpumath.toolchain.build import Step, building
from gpumath.toolchain.installed import Installed
from gpumath.toolchain.native import needed, tool_libraries, verifier_sources
from support import PROGRAMS, needs

pytestmark = [needs("hipcc"), pytest.mark.filterwarnings("ignore::RuntimeWarning")]

TARGETS = [
    *("hip-5.2:gfx803", "hip-5.2:gfx90a", "hip-5.2:gfx1030", "hip-6.4:gfx1100:wave64"),
    *("hip-6.4:gfx942", "hip-6.4:gfx1100", "hip-7.2:gfx950", "hip-7.2:gfx1201"),
]
THREADS, BLOCKS = 256, 16
COUNT = THREADS * BLOCKS


class Dispatch(ctypes.Structure):
    _fields_ = (
        ("descriptor", ctypes.c_void_p),
        ("blocks", ctypes.c_uint),
        ("threads", ctypes.c_uint),
        ("arguments", ctypes.c_void_p),
        ("argument_bytes", ctypes.c_size_t),
        ("skew", ctypes.c_int),
        ("approximated", ctypes.c_bool),
    )


class StoppedError(Exception):
    pass


class Program:
    """plain.hip, built for a target and loaded into the model."""

    def __init__(self, target, *flags):
        installed = Installed(load_specs().catalog)
        try:
            backend = HipModelBackend.choose(installed, target)
        except MissingError as error:
            pytest.skip(str(error))
        host = installed.host()
        with building({"plain.hip": (PROGRAMS / "plain.hip").read_text()}) as builder:
            steps = [backend.support_step(own, host) for own in verifier_sources("amd")]
            code, *parts = map(builder.one, [backend.kernel_step("plain.hip", flags), *steps])
            objects = [builder.as_object(needed(part)) for part in parts]
            link = Step([*host.program, "-shared"], objects, host.label, tool_libraries())
            self.model = ctypes.CDLL(str(needed(builder.one(link))))
        self.model.amd_load.restype = self.model.amd_run.restype = ctypes.c_char_p
        self.model.amd_symbol.restype = ctypes.c_void_p
        self.object = ctypes.c_void_p()
        assert self.model.amd_load(bytes(needed(code)), ctypes.byref(self.object)) is None
        self.lanes = self.model.amd_wavefront_size(self.object)

    def __call__(self, kernel, *arrays, skew=0):
        """Every kernel's last argument is its result, which is like its first."""
        out = np.zeros(arrays[0].shape, arrays[0].dtype)
        pointers = np.array([own.ctypes.data for own in (*arrays, out)], np.uint64)
        descriptor = self.model.amd_symbol(self.object, f"{kernel}.kd".encode())
        dispatch = Dispatch(descriptor, BLOCKS, THREADS, pointers.ctypes.data, pointers.nbytes, skew)
        if cause := self.model.amd_run(self.object, ctypes.byref(dispatch)):
            raise StoppedError(cause.decode())
        return out


built = cache(Program)


@pytest.fixture(params=TARGETS)
def run(request):
    """gfx803 flushes subnormals unless it is told not to."""
    return built(request.param, "-fno-gpu-flush-denormals-to-zero")


def operands(dtype, lanes=1):
    """Two arrays of random bits. Floats start with every pair of some edges."""
    size = 2 * COUNT * lanes * np.dtype(dtype).itemsize
    pair = np.frombuffer(bytearray(np.random.default_rng(1).bytes(size)), dtype).reshape(2, -1)
    if np.issubdtype(dtype, np.floating):
        own = np.finfo(dtype)
        sizes = [0, own.smallest_subnormal, own.tiny / 3, own.tiny, 1, 3, own.max / 3, own.max]
        edges = [*sizes, *(-size for size in sizes), np.inf, np.nan]
        pair[:, : len(edges) ** 2] = [grid.ravel() for grid in np.meshgrid(edges, edges)]
    return pair


def assert_same(found, right):
    np.testing.assert_array_equal(found, right)
    assert np.array_equal(np.signbit(found) | np.isnan(found), np.signbit(right) | np.isnan(right))


@pytest.mark.parametrize("skew", [-1, 0, 1])
def test_division_is_correctly_rounded_at_either_end_of_the_reciprocals_error(run, skew):
    for kernel, dtype in (("divide_f32", np.float32), ("divide_f64", np.float64)):
        x, y = operands(dtype)
        assert_same(run(kernel, x, y, skew=skew), x / y)


def test_modifiers_and_halves(run):
    x, y = operands(np.float32)
    assert_same(run("modifiers_f32", x, y), -abs(x) * y)
    x, y = operands(np.float16)
    assert_same(run("product_f16", x, y), x * y)
    x, y = operands(np.float16, lanes=2)
    assert_same(run("swapped_f16", x, y), x.reshape(-1, 2)[:, ::-1].ravel() - y)


def test_amds_library_meets_its_bounds(run):
    x, y = operands(np.float64)
    np.testing.assert_allclose(run("root_f64", x, y), np.sqrt(x), rtol=2**-52)
    np.testing.assert_allclose(run("sine_f64", x, y), np.sin(x), rtol=2**-51)


def test_an_approximation_reaches_both_ends_of_its_error(run):
    x = np.linspace(1.01, 1.99, COUNT, dtype=np.float32)
    low, high = (run("reciprocal_f32", x, x, skew=skew) - 1 / np.float64(x) for skew in (-1, 1))
    assert -(2**-24) <= low.min() <= low.max() < 0 < high.min() <= high.max() <= 2**-24


def test_carries_and_fields(run):
    x, y = operands(np.uint64)
    assert_same(run("divide_u64", x, y), x // (y >> (x & 63) | 1) + x * y)
    x, y = operands(np.uint32)
    signed_byte = (y >> 8).astype(np.int8).astype(np.uint32)
    assert_same(run("bytes_u32", x, y), (x >> 8 & 255) * (y >> 16) + signed_byte)


def test_words_cross_lanes(run):
    x, y = operands(np.uint32)
    thread = np.arange(COUNT)
    assert_same(run("row_shift_u32", x, y), np.where(thread % 16 < 3, y, np.roll(x, 3)))
    assert_same(run("shuffle_u32", x, y), x[thread // 32 * 32 + y % 32])
    votes = (x & y & 1).reshape(-1, run.lanes).sum(axis=1).repeat(run.lanes)
    assert_same(run("ballot_u32", x, y), votes * (x & 1))


def test_lanes_diverge_and_call(run):
    def steps(n):
        return 0 if n == 1 else 1 + steps(3 * n + 1 if n % 2 else n // 2)

    start = np.arange(1, COUNT + 1, dtype=np.uint32)
    assert_same(run("collatz", start), [steps(n) for n in start.tolist()])
    x, _ = operands(np.uint32)
    assert_same(run("lookups", x), x * ((x * (x % 100) + 7) % 100) + 7)


def test_barriers_and_atomics(run):
    x, _ = operands(np.uint32)
    assert_same(run("running_sums", x), x.reshape(BLOCKS, -1).cumsum(1, np.uint32).ravel())
    assert_same(run("histogram", x)[:257], [*np.bincount(x % 256), x.max()])


def test_an_unknown_instruction_stops_it_by_name(run):
    with pytest.raises(StoppedError, match=r"stops at 'v_cubeid_f32 .*does not know"):
        run("unknown", np.ones(3, np.float32))


def test_the_descriptors_denormal_mode_is_obeyed():
    def flushed(values):
        return np.where(abs(values) < np.finfo(np.float32).tiny, np.copysign(0, values), values)

    x, y = operands(np.float32)
    run = built("hip-5.2:gfx90a", "-fgpu-flush-denormals-to-zero")
    assert_same(run("modifiers_f32", x, y), flushed(-abs(flushed(x)) * flushed(y)))
