"""The generated pages as a site, and the manual's links and steps."""

import html
import json
import re
from pathlib import Path

import pytest

from gpumath.docs.speed import summarize
from gpumath.evidence.records import MODELS
from gpumath.workspace.generate import open_workspace
from gpumath.workspace.project import Project
from support import EXAMPLES, INCLUDE, MKDOCS, ROOT, call, edit, function

DOCS = ROOT / "out" / "docs"
AWKWARD = "a | b <b>c</b> */ d {{ x }} /* `e` *f* [g](h) &amp; é ∑ \\"


@pytest.mark.whole
def test_the_site_builds_and_can_be_searched(tmp_path):
    call(*MKDOCS, "--site-dir", tmp_path, cwd=ROOT)
    index = json.loads((tmp_path / "search" / "search_index.json").read_text())["docs"]
    assert [
        row for row in index if "gm_add_f32_rd" in row["text"] and "rounded/#" in row["location"]
    ]


def test_every_link_leads_somewhere():
    pages = [
        *DOCS.rglob("*.md"),
        *ROOT.glob("*.md"),
        *ROOT.glob("docs/*.md"),
        *EXAMPLES.rglob("*.md"),
    ]
    anchors = {}
    for page in pages:
        text = page.read_text()
        heads = (re.sub(r"[^\w -]", "", h).lower() for h in re.findall(r"(?m)^#+ (.*)", text))
        anchors[page] = {
            *re.findall(r'<a id="([\w-]+)"', text),
            *(h.replace(" ", "-") for h in heads),
        }
    for page in pages:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            goal = (page.parent / path).resolve() if path else page
            assert goal.exists(), (page, path)
            assert not anchor or anchor in anchors[goal], (page, path, anchor)


def test_the_readme_repeats_the_measured_ratios():
    workspace = open_workspace(Project(out=ROOT / "out"))
    functions, found = workspace.library.functions, workspace.evidence.comparisons()
    measured = {
        (
            f"{own.mean:.2f}",
            f"{own.ratios[own.slowest]:.2f}",
            operation[1],
            " ".join(name.split()[1] for name in own.devices),
        )
        for own in summarize([(functions[row.function], on, row) for on, row in found])
        if (operation := re.match(r"gm_(\w+?)_b?f\d", own.slowest))
    }
    text = (ROOT / "README.md").read_text().partition("## Speed")[2]
    stated = re.findall(r"\| (\d\.\d\d) \| (\d\.\d\d), `(\w+)` \| (\w+) \|", text)
    assert len(stated) == len(re.findall(r"\| \d\.\d\d \|", text)) > 0
    assert set(stated) <= measured


def test_the_readme_goes_from_a_spec_to_drift(gpumath):
    text = (ROOT / "README.md").read_text().partition("\n## ")[0]
    gpumath("init", "--only", "exp_f32")
    Path("specs/example.yaml").write_text(re.search(r"(?s)```yaml\n(.*?)```", text)[1])
    commands = [line.split() for line in re.findall(r"(?m)^gpumath (.*?) +#", text)]
    assert [gpumath(*words).code for words in commands] == [0, 0, 0]
    edit("specs/example.yaml", "(x, x)", "(x, +x)")
    assert [gpumath(*words).code for words in commands[::2]] == [0, 1]


def test_every_approximation_that_has_run_has_a_plot():
    evidence = open_workspace(Project(out=ROOT / "out")).evidence
    approximate = [f.symbol for f in evidence.library.public() if f.max_ulp]
    real = [
        name
        for name in approximate
        if any(own.how not in MODELS and not own.flags for own in evidence.passed_on(name))
        or any(run.bands for run in evidence.failures(name))
    ]
    assert {f"gm_{path.stem}" for path in DOCS.glob("plots/*.svg")} == set(real)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("`__fadd_rd` | CUDA |", "gm_add_f32_rd"),
        ("`__hfma2` | CUDA, HIP |", "gm_fma_f16x2"),
        ("`pmadd` |", "gm_fma_f32x4"),
    ],
)
def test_the_porting_table(theirs, ours):
    [row] = [line for line in (DOCS / "porting.md").read_text().splitlines() if theirs in line]
    assert f"[`{ours}`]" in row


def test_a_summary_stays_text_everywhere(gpumath, spec):
    gpumath("init", "--only", "exp_f32")
    edit("gpumath.yaml", '"example", "exp_f32"', "mine")
    edit(spec(function("same", "return x;", summary=f"'{AWKWARD}'")), "Mine.", f"'{AWKWARD}'")
    assert gpumath("compile", "--target", "host").code == gpumath("generate").code == 0
    assert "d {{ x }} / * `e`" in Path("out/include/gpumath/mine.h").read_text()
    call(*MKDOCS)
    for page, count in (("site/mine/index.html", 3), ("site/index.html", 1)):
        pieces = re.findall(r"<(?:p|td)>([^<]*)</(?:p|td)>", Path(page).read_text())
        assert list(map(html.unescape, pieces)).count(AWKWARD) == count


def test_the_index_lists_only_types_that_the_headers_define():
    listed = re.findall(r"(?m)^\| `\w+` \| `(gm_\w+)` \|$", (DOCS / "index.md").read_text())
    headers = [INCLUDE / "gpumath" / "config.h", *INCLUDE.glob("gpumath/types/*.h")]
    words = set(re.findall(r"\w+", "".join(path.read_text() for path in headers)))
    assert "gm_f16x8" in listed
    assert [name for name in listed if name not in words] == []


def test_an_operation_has_one_page_with_its_cpp_names():
    page = (DOCS / "operations" / "exp.md").read_text()
    declared = set(re.findall(r"(?m)^\w+ (gm_\w+)\(", page))
    public = open_workspace(Project(out=ROOT / "out")).library.public()
    assert declared == {own.symbol for own in public if own.entry.operation == "exp"}
    assert {"gm_exp_f32_rd", "gm_exp_f32_fast", "gm_exp_cf64", "gm_exp_bf16x8"} <= declared
    assert re.search(r"`gm::exp<gm::rd>\(x\)` \|.*`gm_exp_f32_rd`", page)
