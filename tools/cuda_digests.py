"""cuda_digests.py [TARGET]: what CUDA's exact functions give, as a digest for each.

One CUDA source calls every such name of <gpumath/cuda_compat.h> on seeded arguments. Without a
target it runs on the NVIDIA GPU, where the names are CUDA's own, and writes the record in tests/.
With a HIP target it runs on the CPU model, and names each function whose digest differs.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from gpumath.base.progress import Progress
from gpumath.checks import verifier
from gpumath.checks.backends import choose_backend
from gpumath.checks.kernels import Source
from gpumath.headers.emitters import cuda_names
from gpumath.headers.tree import render_headers
from gpumath.model.library import Library
from gpumath.model.vendors import Overload
from gpumath.spec.load import load_specs
from gpumath.spec.resolve import resolve
from gpumath.toolchain.build import Step, building
from gpumath.toolchain.installed import Installed

FOLDER = Path(__file__).resolve().parent / "digests"
RECORD = FOLDER.parent.parent / "tests" / "cuda_digests.json"
ROWS = 4096
PER_FILE = 200
# The arguments that are not any bits of their type, by the parameter's name.
CHOICES = {
    "saturate": "__nv_saturation_t(gv_random(&state) & 1)",
    "rounding": "gv_random(&state) & 1 ? cudaRoundZero : cudaRoundNearest",
    "direction": "gv_random(&state) & 1 ? cudaRoundZero : cudaRoundPosInf",
    "kind": "{type}(gv_random(&state) & {last})",
    "base": "gv_random(&state) & 31",
    "n": "(int)(gv_random(&state) % 21) - 10",
}
# CUDA declares these only for sm_100 and later.
BLACKWELL_ONLY = ("__fadd2_", "__fmul2_", "__ffma2_")
# The record is of CUDA 13.0, which lacks these.
LATER = re.compile(r"ue5m3|_fp\d(x2)?_to_bf16")
# The header passes these on to the SDK.
PASSED_ON = [
    Overload("atomicAdd", value, ((f"{pointee} *", "at"), (value, "value")), "")
    for pointee, value in (
        ("float", "float"),
        ("double", "double"),
        ("gm_i32", "int"),
        ("gm_u32", "unsigned"),
    )
]
SPELLINGS = {"gm_f16": "__half", "gm_bf16": "__nv_bfloat16", "x2": "2", "gm_float": "float"}
SPELLINGS |= {"gm_double": "double"}


def cudas(own: str) -> str:
    """A type as CUDA source writes it."""
    for ours, theirs in SPELLINGS.items() if own.removeprefix("const ")[:3] == "gm_" else ():
        own = own.replace(ours, theirs)
    return own


def title(overload: Overload) -> str:
    """Its name, with the types that it takes."""
    return f"{overload.name}({', '.join(cudas(own) for own, _ in overload.parameters)})"


def exact_overloads(library: Library) -> list[Overload]:
    """Those that reach no approximation."""
    return [
        overload
        for name in cuda_names.names(library)
        for overload in name.overloads
        if not any(library.functions[w].max_ulp for w in overload.uses if w in library.functions)
        and not overload.name.startswith(BLACKWELL_ONLY)
        and not LATER.search(overload.name)
    ]


def kernel(number: int, overload: Overload) -> Iterator[str]:
    """A first launch fills what the pointers point to."""
    yield f"GV_KERNEL(gv_call_{number}, 1) {{ uint64_t state = row, word = 0;"
    pointers = []
    for i, (own, name) in enumerate(overload.parameters):
        own = cudas(own)
        if own.endswith("*"):
            pointee = own.removeprefix("const ").removesuffix(" *")
            value = "false" if pointee == "bool" else f"draw<{pointee}>(&state)"
            yield f"{pointee} *{name} = ({pointee} *)GV_IN({i}), first_{name} = {value};"
            yield f"if (args.staging) *{name} = first_{name};"
            pointers.append(name)
        else:
            value = CHOICES.get(name, "draw<{type}>(&state)")
            yield f"{own} {name} = {value.format(type=own, last=int('fp4' not in own))};"
    call = f"{overload.name}({', '.join(name for _, name in overload.parameters)})"
    yield "if (args.staging) return;"
    yield f"{call};" if overload.result == "void" else f"word = plain({call});"
    yield "word = plain_fp8(word, kind);" * ("_to_fp8" in overload.name)
    yield from (f"word = gv_random(&word) ^ plain(*{name});" for name in pointers)
    yield "*GV_OUT(0) = word; }"


def run(target: str = "") -> tuple[str, dict[str, str]]:
    """Where it ran, and the line of results of each function."""
    library = resolve(load_specs())
    installed = Installed(library.catalog)
    backend = choose_backend(installed, "hip-model" if target else "cuda", target)
    host = installed.host()
    overloads = [*exact_overloads(library), *PASSED_ON]
    texts = ["\n".join(kernel(i, overload)) for i, overload in enumerate(overloads)]
    files = {
        f"kernels/calls_{at}.c": '#include "arguments.cuh"\n' + "\n".join(texts[at : at + PER_FILE])
        for at in range(0, len(texts), PER_FILE)
    }
    files[max(files)] += '\n#include "warps.cuh"\n'
    sources = [Source(name, text, "", library.public()[:1]) for name, text in files.items()]
    files |= {f"kernels/{path.name}": path.read_text("utf-8") for path in FOLDER.iterdir()}
    with building(render_headers(library) | files) as builder:
        built = verifier.build(builder, host, backend, sources, [], False, Progress())
        driver = builder.one(Step(host.program, ["kernels/driver.c"], host.label, ["-ldl"]))
    if built.broken or not driver.path:
        raise RuntimeError("\n".join([*built.broken.values(), driver.log]))
    names = {f"gv_call_{i}": title(overload) for i, overload in enumerate(overloads)}
    warps = re.findall(r"(?m)^WARP_KERNEL\((\w+)", files["kernels/warps.cuh"])
    names |= {f"gv_warp_{name}": f"warp: {name}" for name in warps}
    command = [str(driver.path), str(built.library), str(ROWS), *names]
    environment = {**os.environ, **built.environment}
    device, *lines = subprocess.check_output(command, text=True, env=environment).splitlines()
    results = dict(zip(names.values(), lines, strict=True))
    return f"{device}, {backend.toolchain.label}", results


def digests(results: dict[str, str]) -> dict[str, str]:
    """A short hash of each line."""
    return {name: hashlib.sha256(line.encode()).hexdigest()[:12] for name, line in results.items()}


def differing(target: str) -> list[str]:
    """The functions whose results on the model are not CUDA's, or which the record lacks."""
    recorded = json.loads(RECORD.read_text("utf-8"))["digests"]
    found = digests(run(target)[1])
    return sorted(name for name in found | recorded if found.get(name) != recorded.get(name))


def main(target: str = "") -> int:
    """Returns the exit code."""
    if target:
        names = differing(target)
        print(*names, f"{len(names)} differ", sep="\n")
        return int(bool(names))
    device, results = run()
    record = {"ran on": device, "rows": ROWS, "digests": digests(results)}
    RECORD.write_text(json.dumps(record, indent=0, sort_keys=True) + "\n", "utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
