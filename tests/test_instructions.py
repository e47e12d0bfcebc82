"""Speed that the disassembly shows."""

import instructions
import pytest

from support import needs

pytestmark = [
    needs("nvcc"),
    pytest.mark.skipif(not instructions.disassembler(), reason="no cuobjdump"),
]

ELEMENTS = {"f32x4": "float", "f64x2": "double", "f16x8": "gm_f16", "bf16x8": "gm_bf16"}


@pytest.mark.parametrize("arch", ["sm_80", "sm_90"])
def test_no_exact_function_is_longer_than_its_twin(arch):
    found = instructions.counts(instructions.with_twins(), arch)
    assert len(found) > 500
    assert {symbol: pair for symbol, pair in found.items() if pair[0] > pair[1]} == {}


def test_packets_move_in_one_instruction_and_convert_in_none():
    kernels = {
        f"{load}_{packet}": (element, f"gm_store_{packet}(to, gm_{load}_{packet}(from))")
        for packet, element in ELEMENTS.items()
        for load in ("load", "ldg")
    }
    for vector, packet in (("float4", "f32x4"), ("double2", "f64x2")):
        there = f"gm_{packet}_from_{vector}(*from)"
        kernels[f"plain_{vector}"] = (vector, "*to = *from")
        kernels[f"both_{vector}"] = (vector, f"*to = gm_{vector}_from_{packet}({there})")
    source = "".join(
        f'extern "C" __global__ void {name}({t} *to, const {t} *from) {{ {statement}; }}\n'
        for name, (t, statement) in kernels.items()
    )
    code = instructions.disassemble(source, "sm_90")
    for name in kernels:
        moves = [line.split()[0] for line in code[name] if line.startswith(("LDG", "STG", "LDL"))]
        assert moves == ["LDG.E.128" + ".CONSTANT" * name.startswith("ldg"), "STG.E.128"], name
    assert len(code["both_float4"]) == len(code["plain_float4"])
    assert len(code["both_double2"]) == len(code["plain_double2"])
