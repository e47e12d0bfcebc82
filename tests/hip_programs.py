"""Builds a whole HIP program so that its kernels run on the model of an AMD GPU."""

from pathlib import Path

import yaml

from gpumath.checks.backends.hip_model import HipModelBackend
from gpumath.spec.load import load_specs
from gpumath.toolchain.build import building
from gpumath.toolchain.installed import Installed
from gpumath.toolchain.native import needed, tool_libraries, verifier_sources
from support import INCLUDE, PROGRAMS, VERIFIER, call


def _argument_table(readelf, code):
    notes = call(readelf, "--notes", code)
    metadata = yaml.safe_load(notes[notes.index("amdhsa.kernels") :].partition("\n...")[0])
    for kernel in metadata["amdhsa.kernels"]:
        given = (own for own in kernel[".args"] if not own[".value_kind"].startswith("hidden"))
        yield " ".join([kernel[".name"], *(f"{own['.offset']} {own['.size']}" for own in given)])


def on_model(source, target, folder, *flags):
    """The command that runs it."""
    installed = Installed(load_specs(wanted=["abs_f32"]).catalog)
    backend, host = HipModelBackend.choose(installed, target), installed.host()
    code, program, table = (Path(folder, name) for name in ("code", "program", "arguments"))
    compiler = [*backend.toolchain.program, "-x", "hip", f"--offload-arch={backend.target.arch}"]
    compiler += ["-O2", f"-I{INCLUDE}", *flags, "-c", source]
    call(*compiler, "--cuda-device-only", "--no-gpu-bundle-output", "-o", code)
    embedded = ["-Xclang", "-fcuda-include-gpubinary", "-Xclang", code]
    call(*compiler, "--cuda-host-only", "-O1", "-fPIC", *embedded, "-o", f"{program}.o")

    (*listing, objdump) = backend.kernel_step("", ()).then[0]
    call(*listing, objdump, code, "-o", f"{code}.listed")
    readelf = Path(objdump).with_name("llvm-readelf")
    table.write_text("\n".join(_argument_table(readelf, code)) + "\n")
    with building({}) as builder:
        steps = [backend.support_step(own, host) for own in verifier_sources("amd")]
        model = [needed(own) for own in builder.many(steps, lambda: None)]
    runtime = ["-D__HIP_PLATFORM_AMD__", f"-I{VERIFIER}", PROGRAMS / "hip_on_model.c"]
    call("cc", *runtime, f"{program}.o", *model, *tool_libraries(), "-lstdc++", "-o", program)
    return ["env", f"GV_CODE_OBJECT={code}.listed", f"GV_ARGUMENTS={table}", program]
