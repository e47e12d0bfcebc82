"""AMD's machine code on the CPU."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Self

from gpumath.base.errors import MissingError
from gpumath.checks.backends.interface import SHARED, Backend, Kernels, linkable
from gpumath.evidence import records
from gpumath.model.platforms.hip import HIP
from gpumath.model.toolchains import Toolchain
from gpumath.toolchain.build import Builder, Step
from gpumath.toolchain.installed import Installed
from gpumath.toolchain.native import tool_command, tool_libraries
from gpumath.toolchain.process import run

# The model's input: a code object, and after it its disassembly. A builder adds `OLD -o NEW`.
_WITH_LISTING = '{ cat "$1" && "$0" --disassemble "$1"; } >"$3"'


@cache
def _disassembler(toolchain: Toolchain) -> str:
    """That of the clang which a HIP toolchain runs, since it knows the same instructions."""
    query = [*toolchain.program, "-###", "--offload-arch=gfx906", "-x", "hip", "-c", os.devnull]
    match = re.search(r'"([^"]+)" "-cc1"', run(query).stdout)
    program = Path(match[1] if match else toolchain.program[0]).with_name("llvm-objdump")
    if not program.exists():
        remedy = "install the LLVM tools of that clang (Debian: apt-get install llvm-VERSION)"
        raise MissingError(f"the model of an AMD GPU needs {program}", remedy)
    return str(program)


class HipModelBackend(Backend):
    """The functions under test stay code objects, which gen/verify/amd runs."""

    name, platform, is_model = "hip-model", HIP, True
    sources = ("amd_model.c",)
    folders = ("amd",)

    @classmethod
    def choose(cls, installed: Installed, name: str) -> Self:
        pairs = linkable(installed, name)
        return cls(*min(pairs, key=lambda pair: pair[1].arch != HIP.usual_arch), records.CPU_MODEL)

    def kernel_step(self, source: str, flags: Sequence[str]) -> Step:
        toolchain = self.toolchain
        command = [*toolchain.device_command(self.target), "--no-gpu-bundle-output"]
        listing = ["sh", "-c", _WITH_LISTING, _disassembler(toolchain)]
        return Step([*command, "-DGV_HIP_MODEL", *flags], [source], toolchain.label, then=[listing])

    def plain_step(self, source: str, host: Toolchain) -> Step:
        return Step(host.command(host.targets()[0]), [source], host.label)

    def support_step(self, source: str, host: Toolchain) -> Step:
        command = [*tool_command(host), "-O3", "-fPIC", "-c", host.platform.unfused]
        return Step(command, [source], host.label)

    def loadable(self, builder: Builder, host: Toolchain, objects: Mapping[str, str]) -> Kernels:
        files = "\n".join(str(builder.result_of(name)) for name in objects.values())
        return Kernels([], {"GV_CODE_OBJECTS": files})

    def link_step(self, objects: Sequence[str], host: Toolchain, flags: Sequence[str]) -> Step:
        return Step([*host.program, *SHARED, "-pthread"], objects, host.label, tool_libraries())
