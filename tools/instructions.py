"""instructions.py [ARCH]: counts the machine instructions of functions and of their vendor's twins.

Each is compiled in a kernel that loads the arguments and stores the result. Only functions with
exact results are compared, since the bits of an approximation are not those of its twin.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from gpumath import paths
from gpumath.load import load_specs
from gpumath.model import Function

FAMILIES = ("rounded", "half", "warp", "memory", "dot", "integer")

# The twin's results differ, so ours is compared with the twin and the least that mends them.
NAN_TO_ZERO = re.compile(r"gm_[iu](64_from_b?f\d+|32_from_f64)(_r.)?")


def disassembler() -> str | None:
    """cuobjdump, from the toolkit or from NVIDIA's Python package."""
    folders = [str(p) for folder in sys.path for p in Path(folder).glob("nvidia/*/bin")]
    return shutil.which("cuobjdump", path=os.pathsep.join([*folders, os.environ["PATH"]]))


def kernel(name: str, function: Function, call: str) -> str:
    """`call` sees the function's parameters by their names."""
    parameters = function.signature.parameters
    sources = "".join(f", const {p.type.c} *{p.name}_in" for p in parameters)
    loads = "".join(
        f"auto {p.name} = {'&' * (p.passing != 'value')}{p.name}_in[threadIdx.x]; "
        for p in parameters
    )
    head = f'extern "C" __global__ void {name}({function.signature.result} *out{sources})'
    return f"{head} {{ {loads}out[threadIdx.x] = {call}; }}\n"


def twin_call(function: Function) -> str:
    """With the fix-up, where it needs one."""
    call = function.twin_call
    if NAN_TO_ZERO.fullmatch(function.symbol):
        return f"({'isnan' if function.type.bits > 16 else '__hisnan'}(x) ? 0 : {call})"
    return call


def disassemble(source: str, arch: str) -> Mapping[str, list[str]]:
    """The instructions of each kernel, without the padding at its end."""
    tool = disassembler()
    if tool is None:
        sys.exit("instructions.py: no cuobjdump was found; `./run test` installs it")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "kernels.cu").write_text(f"#include <gpumath/gpumath.h>\n{source}")
        include = f"-I{paths.ROOT / 'out' / 'include'}"
        subprocess.run(
            ["nvcc", f"-arch={arch}", include, "-cubin", "kernels.cu"], cwd=folder, check=True
        )
        environment = {**os.environ, "NVDISASM_PATH": str(Path(tool).parent)}
        text = subprocess.check_output(
            [tool, "-sass", f"{folder}/kernels.cubin"], env=environment, text=True
        )
    return {
        part.split()[0]: re.findall(r"/\*[0-9a-f]{4}\*/\s+(?!NOP)(\S[^;]*);", part)
        for part in text.split("Function :")[1:]
    }


def with_twins() -> list[Function]:
    """The functions to compare."""
    families = (family for family in load_specs().families if family.name in FAMILIES)
    return [f for family in families for f in family.functions if f.twin and not f.max_ulp]


def counts(functions: Iterable[Function], arch: str) -> dict[str, tuple[int, int]]:
    """Ours and the twin's, by function."""
    source, symbols = "", []
    for function in functions:
        arguments = ", ".join(parameter.name for parameter in function.signature.parameters)
        source += kernel(f"ours_{function.symbol}", function, f"{function.symbol}({arguments})")
        source += kernel(f"twin_{function.symbol}", function, twin_call(function))
        symbols.append(function.symbol)
    code = disassemble(source, arch)
    return {s: (len(code[f"ours_{s}"]), len(code[f"twin_{s}"])) for s in symbols}


def main(arch: str = "sm_90") -> int:
    """Prints the functions that are longer than their twins, and the totals."""
    found = counts(with_twins(), arch)
    longer = {symbol: pair for symbol, pair in found.items() if pair[0] > pair[1]}
    for symbol, (ours, twins) in longer.items():
        print(f"{symbol}: {ours} instructions, and its twin {twins}")
    shorter = sum(ours < twins for ours, twins in found.values())
    print(f"{arch}: of {len(found)} functions, {shorter} are shorter and {len(longer)} longer")
    return int(bool(longer))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
