"""What a project stored with the released gpumath opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from gpumath.evidence.current import Current
from gpumath.evidence.record_files import read_record
from gpumath.evidence.records import CPU_MODEL, IR_MODEL
from gpumath.evidence.store import Store
from gpumath.headers.setup import whole_setup
from gpumath.workspace.generate import open_workspace
from gpumath.workspace.project import read_project
from support import ROOT, edit, needs, snapshot

FUNCTIONS = ["old_halve_f32", "old_twice_f64_rd", "old_flip_u32", "old_cube_bf16_rn"]
EVIDENCE = Path("generated/evidence/stored.json")


@pytest.fixture(autouse=True)
def _project(tmp_path):
    shutil.copytree(ROOT / "tests" / "released", tmp_path, dirs_exist_ok=True)


def stale(gpumath):
    """The runs of the functions that call no built-in, since those may change."""
    lines = gpumath("check", "--evidence", "--json").json["evidence"]
    return sorted(
        {line.split()[0] for line in lines if "compiled" not in line}
        & {"old_halve_f32", "old_flip_u32"}
    )


def test_checking_reads_it_and_changes_nothing(gpumath):
    before = snapshot(".")
    assert stale(gpumath) == []
    assert snapshot(".") == before


def test_generating_carries_its_output_and_its_evidence_over(gpumath):
    assert gpumath("generate").code == gpumath("check").code == 0
    assert not Path("generated/include/gpumath/cuda").exists()
    page = Path("generated/docs/stored.md").read_text()
    for words in (*FUNCTIONS, "ran on hardware", "ran on the CPU model (LLVM IR)", "compiled only"):
        assert words in page
    assert "machine code" not in page
    assert stale(gpumath) == []
    assert "cuda-13.9" in gpumath("sdk").out


@needs("hipcc")
def test_a_run_of_machine_code_takes_the_place_of_one_of_llvm_ir(gpumath):
    command = ("verify", "halve", "--on", "hip-model", "--target", "hip-5.2:gfx90a", "--record")
    assert gpumath(*command).code == 0
    ways = {(run.function, own.how) for run in read_record(EVIDENCE)[1].runs for own in run.on}
    assert {name for name, how in ways if how == CPU_MODEL} == {"gm_halve_f32"}
    assert ("gm_halve_f32", IR_MODEL) not in ways
    assert ("gm_flip_u32", IR_MODEL) in ways


def test_its_evidence_then_follows_meaning(gpumath):
    assert gpumath("verify", "cube", "twice", "--on", "host", "--record").code == 0
    assert json.loads(EVIDENCE.read_text())["format"] == 2
    edit("specs/stored.c", "factor", "by")
    edit("specs/models.c", "word", "given")
    assert stale(gpumath) == []


@pytest.mark.parametrize(
    ("path", "old", "new", "name"),
    [
        ("specs/stored.c", "0.5f", "0.25f", "old_halve_f32"),
        ("specs/models.c", "~word", "word", "old_flip_u32"),
    ],
)
def test_what_was_stale_stays_stale_until_the_code_comes_back(gpumath, path, old, new, name):
    text = Path(path).read_text()
    edit(path, old, new)
    gpumath("generate")
    assert stale(gpumath) == [name]
    Path(path).write_text(text)
    assert stale(gpumath) == []


@pytest.mark.usefixtures("gpumath")
def test_a_row_is_not_carried_over_a_changed_type():
    """The old hashes did not cover the types."""
    workspace = open_workspace(read_project())
    libraries = (workspace.whole, workspace.library)
    setup = whole_setup(workspace.specs.catalog)
    for text, is_current in (
        (setup, True),
        (setup.replace("uint32_t gm_u32", "int gm_u32"), False),
    ):
        evidence = Current(workspace.library, Store(Path("generated"), text, lambda: libraries))
        assert bool(evidence.passes("gm_flip_u32")) == is_current
        assert evidence.passes("gm_halve_f32")


def test_its_list_of_functions_can_be_compared(gpumath):
    gpumath("generate", "--out", "today")
    changes = gpumath("diff", "generated", "today", "--json").json["changes"]
    assert not {name for change in changes for name in change["names"]} & set(FUNCTIONS)
