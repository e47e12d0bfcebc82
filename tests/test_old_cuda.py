"""CUDA 9 and 10 cannot be installed. Today's ptxas still knows which PTX each of them had."""

import re

import pytest

from gpumath.checks.kernels import use_of
from gpumath.spec.load import load_specs
from gpumath.spec.resolve import resolve
from support import INCLUDE, attempt, call, needs

PRETENDING = """
#undef __CUDACC_VER_MAJOR__
#undef __CUDACC_VER_MINOR__
#define __CUDACC_VER_MAJOR__ {0.version[0]}
#define __CUDACC_VER_MINOR__ {0.version[1]}
#ifdef __CUDA_ARCH__
#undef __CUDA_ARCH__
#define __CUDA_ARCH__ {0.number}0
#endif
#define GM_STANDALONE
#include <gpumath/gpumath.h>
#define KERNEL __global__ void
"""


@needs("nvcc")
@pytest.mark.parametrize(("name", "ptx"), [("cuda-9.0:sm_70", "6.0"), ("cuda-10.0:sm_75", "6.3")])
def test_the_guards_keep_to_the_ptx_of_each_release(tmp_path, name, ptx):
    """What those lack is arithmetic on f16. Each entry stands for its other modes."""
    library = resolve(load_specs())
    target = library.catalog.target(name)
    uses = {
        (f.entry, f.type): use_of(f)
        for f in reversed(list(library.public()))
        if f.type.name in ("f16", "f16x2") and f.choose(target)
    }
    (tmp_path / "old.cu").write_text(PRETENDING.format(target) + "\n".join(uses.values()))
    call("nvcc", "-arch=compute_75", "-ptx", f"-I{INCLUDE}", "old.cu", cwd=tmp_path)
    text = (tmp_path / "old.ptx").read_text()
    assert ("atom.add.noftz.f16x2" in text) == (target.version >= (9, 2))
    head = f".version {ptx}\n.target {target.arch}"
    (tmp_path / "old.ptx").write_text(re.sub(r"\.version .*\n\.target .*", head, text))
    done = attempt("nvcc", "-arch=sm_75", "-Xptxas=-O0", "-cubin", "old.ptx", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
