"""`bench`: the counts, the arithmetic on its rounds, and the page. No test here times anything."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from gpumath.base.progress import Progress
from gpumath.bench import contenders, counts, timing
from gpumath.bench.record import record_benchmark
from gpumath.checks.backends import BACKENDS
from gpumath.evidence import timings
from gpumath.evidence.records import Setup
from gpumath.model.platforms import platform_of
from gpumath.spec.load import load_specs
from gpumath.spec.resolve import resolve
from gpumath.toolchain.installed import Installed
from gpumath.workspace.generate import open_workspace
from gpumath.workspace.project import Project
from support import call, edit, function, needs, needs_gpu

MINE = ("--specs", "specs")
CUDA = pytest.param(
    "cuda-13.0:sm_90",
    marks=[needs("nvcc"), pytest.mark.skipif(not counts.disassembler(), reason="no cuobjdump")],
)
AMD = pytest.param("hip-5.2:gfx90a", marks=needs("hipcc"))
TWICE = "return gm_fma_f32(gm_fma_f32(x, y, x), y, x);"


@pytest.mark.parametrize("target", [CUDA, AMD])
def test_instructions_are_counted_without_a_gpu(gpumath, spec, target):
    keys = {"signature": "T (T x, T y)", "rivals": "{once: 'fmaf(x, y, x)'}"}
    spec(function("steps", TWICE, "fma(rounded(fma(x, y, x)), y, x)", **keys))
    ran = gpumath("bench", "mine", *MINE, "--target", target, "--json")
    ran.skip_if_a_tool_is_missing()
    found = ran.results["gm_steps_f32"]["counts"]
    assert ran.json["device"] is None
    assert found["ours"]["registers"] > 1
    if target.startswith("cuda"):
        assert found["ours"]["instructions"] == found["once"]["instructions"] + 1
    else:
        assert list(found) == ["ours"]  # a spec's baselines are CUDA's
        assert 1 <= found["ours"]["instructions"] <= 3
    assert "skip timing" in gpumath("bench", "mine", *MINE, "--target", target).out


@needs("hipcc")
def test_an_overload_that_the_sdk_lacks_is_no_equivalent(gpumath):
    ran = gpumath("bench", "ldg_f16", "ldg_bf16", "--target", "hip-5.2:gfx90a", "--json")
    ran.skip_if_a_tool_is_missing()
    found = {name: list(row["counts"]) for name, row in ran.results.items()}
    assert found == {"gm_ldg_f16": ["ours", "twin"], "gm_ldg_bf16": ["ours"]}


@needs("nvcc")
@needs("hipcc")
def test_an_architecture_that_no_disassembler_reads_is_a_shown_skip(gpumath, monkeypatch):
    monkeypatch.setattr(counts, "_reads", lambda _, arch: arch != "sm_75")
    old = ("bench", "abs_f32", "--target", "cuda-13.0:sm_75")
    ran = gpumath(*old, "--target", "hip-5.2:gfx90a", "--json")
    ran.skip_if_a_tool_is_missing()
    assert ran.json["skipped"] == ["cuda-13.0:sm_75"]
    assert [row["target"] for row in ran.json["results"]] == ["hip-5.2:gfx90a"]
    alone = gpumath(*old)
    assert (alone.code, "nvdisasm for sm_75" in alone.err) == (3, True)


@needs("nvcc")
def test_a_baseline_may_call_functions_that_were_not_asked_for(gpumath):
    ran = gpumath("bench", "e8m0_from_bf16_sat_rz", "--target", "cuda-13.0:sm_90", "--json")
    ran.skip_if_a_tool_is_missing()
    assert ran.results["gm_e8m0_from_bf16_sat_rz"]["counts"]["twin"]["instructions"] > 0


@needs("nvcc")
def test_a_baseline_that_does_not_compile_is_shown(gpumath, spec):
    spec(function("same", "return x;", rivals="{other: no_such_thing(x)}"))
    ran = gpumath("bench", "mine", *MINE, "--target", "cuda-13.0:sm_90")
    ran.skip_if_a_tool_is_missing()
    assert (ran.code != 0, "no_such_thing" in ran.err) == (True, True)


@pytest.mark.parametrize(
    "name", [CUDA, pytest.param(*AMD.values, marks=[*AMD.marks, pytest.mark.whole])]
)
def test_the_timed_program_builds_for_every_kind_of_signature(name):
    library = resolve(load_specs())
    found = Installed(library.catalog).find(platform_of(name))
    pairs = [(own, t) for own in found for t in own.targets() if str(t) == name]
    if not pairs:
        pytest.skip(f"{name} is not installed")
    toolchain, target = pairs[0]
    kinds = ("exp_f32_rn", "sincos_f64", "div_cf32", "atomic_add_f16", "silu_bf16x2", "shfl_f32")
    functions = [library.functions[f"gm_{kind}"] for kind in kinds]
    listed = contenders.cases(library, functions, target, toolchain)
    backend = BACKENDS[target.platform.name](toolchain, target)
    assert len(listed) == len(kinds)
    program = timing.build(library, listed, backend, Progress())
    assert program.stat().st_size
    if target.platform.name == "cuda":  # a copy of __half2 may split a packet
        tool = counts.disassembler()
        text = call(tool, "-sass", program, env={"NVDISASM_PATH": tool.rpartition("/")[0]})
        streams = [own for own in text.split("Function : ") if re.match(r"\w+stream\w+silu", own)]
        assert {store for own in streams for store in re.findall(r"STG\S+", own)} == {"STG.E.128"}


def test_a_ratio_is_the_median_of_the_rounds():
    rounds = {"empty": [1] * 5, "ours": [2, 4, 6, 8, 90], "twin": [4, 4, 4, 4, 1]}
    found = timing.summary(rounds, "ps")
    assert found["ratios"] == {"twin": {"ratio": 1.5, "spread": 0.5}}
    assert found["times"] == {"empty": 1, "ours": 6, "twin": 4}


def record_a_ratio(ratio, name="same", device="a mock"):
    """Made-up rounds for a function, through all that follows a run."""
    library = resolve(load_specs([Path("specs")]))
    rounds = {"empty": [1] * 5, "ours": [10 * ratio] * 5, "twin": [10] * 5}
    count = {"instructions": 3, "registers": 8}
    row = {"function": f"gm_{name}_f32", "counts": {"ours": count, "twin": count}}
    row |= {way: timing.summary(rounds, unit) for way, unit in timing.UNITS.items()}
    row["slowdowns"] = dict(zip(timings.SLOWDOWNS, (1.25, 1.125, 3), strict=True))
    target = library.catalog.target("cuda-13.0:sm_90")
    store = open_workspace(Project(specs=[Path("specs")])).store
    record_benchmark(store, library, Setup(target, "a compiler", device), [row])
    return Path("out", timings.FILE)


def test_the_page_shows_a_record_while_the_code_is_the_same(gpumath, spec):
    Path("gpumath.yaml").write_text("format: 1\nspecs: specs\nonly: [same]\n")
    path = spec(function("same", "return x;"), family="correct")
    page = Path("out/docs/measured-speed.md")
    record_a_ratio(1.5)
    assert gpumath("generate").code == 0
    assert "streaming | 1 | 1.50 | 1.50 | `gm_same_f32` |" in page.read_text()
    assert "arithmetic-bound | 1 | 1.50 | 1.50 | `gm_same_f32` |" in page.read_text()
    assert "friendly ones, arithmetic-bound | 1 | 1.25 | 1.25 |" in page.read_text()
    assert "| 8/8 | 1.25, 1.12 |" in page.read_text()
    assert ElementTree.parse(page.with_suffix(".svg")).getroot().tag.endswith("svg")
    edit(path, "return x;", "return +x;")
    assert gpumath("generate").code == 0
    assert "gm_same_f32" not in (page.read_text() if page.exists() else "")


def test_a_run_on_another_device_replaces_only_the_functions_that_it_timed(gpumath, spec):
    Path("gpumath.yaml").write_text("format: 1\nspecs: specs\nonly: [mine]\n")
    spec(function("same", "return x;") + function("other", "return x;"))

    def shown():
        assert gpumath("generate").code == 0
        text = Path("out/docs/measured-speed.md").read_text()
        found = re.findall(r"(?m)^On (\w+),|^\| `gm_(\w+)_f32` \| twin \| (\S+)", text)
        return " ".join(word for words in found for word in words if word)

    record_a_ratio(2, "same", "first")
    record_a_ratio(3, "other", "first")
    record_a_ratio(4, "other", "second")
    assert shown() == "first same 2.00 second other 4.00"
    path = record_a_ratio(5, "other", "first")
    assert shown() == "first same 2.00 other 5.00"
    assert "second" not in path.read_text()


def test_a_broken_record_is_named(gpumath, spec):
    spec(function("same", "return x;"))
    edit(path := record_a_ratio(1), '"format": 2', '"format": 9')
    ran = gpumath("generate", *MINE, "--only", "same")
    assert (ran.code, ran.err.startswith(f"{path}:1")) == (2, True)


@needs_gpu
def test_every_way_is_timed_on_a_gpu(gpumath):
    row = gpumath("bench", "exp_f32_rn", "--json").results["gm_exp_f32_rn"]
    assert list(row["slowdowns"]) == list(timings.SLOWDOWNS)
    for way in [*timing.UNITS, "real", "real_streaming"]:
        assert set(row[way]["ratios"]) == {"twin", "double"}
        assert min(row[way]["times"].values()) > 0


def test_the_host_is_timed_beside_the_c_library_where_that_has_the_function(gpumath):
    ran = gpumath("bench", "log_f64_rn", "log_f64_rd", "frexp_f32", "--on", "host", "--json")
    times = {name: row["throughput"]["times"] for name, row in ran.results.items()}
    assert {name: list(own) for name, own in times.items()} == {
        "gm_log_f64_rn": ["ours", "twin"],
        "gm_log_f64_rd": ["ours"],
    }
    assert min(times["gm_log_f64_rn"].values()) > 0
    assert ran.results["gm_log_f64_rn"]["range"] == [0, 8]
    assert ran.json["skipped"] == ["gm_frexp_f32"]
    assert gpumath("bench", "log_f64_rn", "--on", "host", "--record").code == 2
