"""What `generate` writes, and what `check` says of it."""

from pathlib import Path

import pytest

from gpumath.spec.load import load_specs
from gpumath.spec.resolve import resolve
from gpumath.workspace.generate import Workspace, open_workspace
from gpumath.workspace.project import Project
from support import COMMAND, EXAMPLE_SPECS, ROOT, call, function, needs, snapshot

FEW = ("--only", "add_f32_ru", "exp_f32")


def test_the_committed_output_is_what_the_specs_give(gpumath):
    ran = gpumath("check", "--out", ROOT / "out")
    assert ran.code == 0, ran.out


def test_a_helper_may_name_a_pointer_to_a_function(gpumath, spec):
    spec(function("same", "return gm_apply(gm_keep, x);"), more="helpers: [mine.c]\n")
    Path("specs/mine.c").write_text(
        "typedef float (*gm_step)(float);\n"
        "GM_INLINE float gm_keep(float x) { return x; }\n"
        "GM_INLINE float gm_apply(gm_step step, float x) { return (*step)(x); }\n"
    )
    ran = gpumath("verify", "same", "--specs", "specs", "--on", "host")
    assert ran.out.endswith("1 passed, 0 failed, 0 skipped\n"), ran.err


def test_a_second_run_writes_nothing(gpumath):
    assert "include/gpumath/bodies/rounded.h" in gpumath("generate", "--json", *FEW).json["written"]
    assert gpumath("generate", "--json", *FEW).json["written"] == []


def test_output_does_not_depend_on_the_folder_or_on_hashing(tmp_path):
    for seed in "12":
        out = tmp_path / seed
        call(*COMMAND, "generate", "--out", out, env={"PYTHONHASHSEED": seed})
    assert snapshot(tmp_path / "1") == snapshot(tmp_path / "2")


def test_a_users_family_gets_headers_and_a_page(gpumath):
    own = ("--only", "softplus_f32", "twice")  # the family merges with the built-in one
    assert gpumath("generate", "--specs", EXAMPLE_SPECS, "--out", "mine", *own).code == 0
    bodies = Path("mine/include/gpumath/bodies/activations.h").read_text()
    assert "#if GM_ON_CUDA && GM_CUDA_VERSION >= 1200 && GM_SM >= 80\n  return fmaxf(" in bodies
    assert "double gm_twice_f64_rd(double x) {\n  return gm_add_f64_rd(x, x);\n}" in bodies
    assert b"".join(snapshot("mine").values()).count(b"return gm_add_f64_rd(x, x);") == 1
    page = Path("mine/docs/activations.md").read_text()
    assert "float gm_softplus_f32(float x);" in page
    assert "| `gm_softplus_f32` | Within 4 ULP |" in page
    assert "emulated, not compiled" in page
    assert "ran on" not in page
    assert "(activations.md)" in Path("mine/docs/index.md").read_text()


def test_check_names_each_file_and_function(gpumath):
    gpumath("generate", *FEW)
    header = Path("out/include/gpumath/bodies/rounded.h")
    header.write_text(header.read_text().replace("add.rp", "add.rn"))
    Path("out/docs/math.md").unlink()
    Path("out/include/gpumath/old.h").write_text("")
    Path("out/docs/notes.md").write_text("Mine, and no drift.")
    before = snapshot("out")

    ran = gpumath("check", "--json", *FEW)
    assert ran.code == 1
    assert [(row["file"], row["state"], row["functions"]) for row in ran.json["drift"]] == [
        ("docs/math.md", "is missing", {"gm_exp_f32": "is missing", "gm_exp_f64": "is missing"}),
        ("include/gpumath/bodies/rounded.h", "differs", {"gm_add_f32_ru": "differs"}),
        ("include/gpumath/old.h", "is left over", {}),
    ]
    assert "gpumath generate --only add_f32_ru --only exp_f32" in gpumath("check", *FEW).out
    assert snapshot("out") == before


def test_a_changed_spec_is_drift_until_generated(gpumath, spec):
    options = ("--specs", "specs", "--only", "mine")
    spec(function("same", "return x;"))
    gpumath("generate", *options)
    spec(function("same", "return x + 0;"))
    ran = gpumath("check", *options)
    assert (ran.code, "gm_same_f32" in ran.out) == (1, True)
    gpumath("generate", *options)
    assert gpumath("check", *options).code == 0


def test_only_its_own_files_are_removed(gpumath):
    gpumath("generate", *FEW)
    Path("out/include/gpumath/mine.h").write_text("mine")
    removed = gpumath("generate", "--json", "--only", "add_f32_ru").json["removed"]
    assert {"docs/math.md", "include/gpumath/math.h"} <= set(removed)
    assert Path("out/include/gpumath/mine.h").read_text() == "mine"


def test_a_users_page_is_not_overwritten(gpumath):
    Path("out/docs").mkdir(parents=True)
    Path("out/docs/index.md").write_text("# My site")
    ran = gpumath("generate", *FEW)
    assert (ran.code, "out/docs/index.md is not gpumath's" in ran.err) == (2, True)
    assert snapshot("out") == {"docs/index.md": b"# My site"}


def test_a_users_function_replaces_a_built_in_for_the_user_alone(gpumath, spec):
    spec(function("exp", "(void)x; return 7;", reference="7"))
    ran = gpumath("verify", "--specs", "specs", "--on", "host", "exp_f32", "exp_f32_fast")
    assert "specs/mine.yaml:5:11: note: gm_exp_f32 replaces the built-in" in ran.err
    assert "2 passed, 0 failed" in ran.out


def test_the_project_file_holds_the_options(gpumath, spec):
    spec(function("same", "return x;"))
    Path("gpumath.yaml").write_text("format: 1\nspecs: specs\nout: made\nonly: [same]\n")
    assert gpumath("generate", "--json").json["functions"] == 1
    assert Path("made/include/gpumath/mine.h").exists()
    assert gpumath("check").code == 0


@pytest.mark.parametrize(("page", "fate"), [("index", "overwritten"), ("math", "removed")])
def test_a_page_that_the_user_has_replaced_is_not_lost(gpumath, page, fate):
    gpumath("generate", *FEW)
    Path(f"out/docs/{page}.md").write_text("# Mine now")
    before = snapshot("out")
    ran = gpumath("generate", "--only", "add_f32_ru")
    assert (ran.code, f"{page}.md is not gpumath's, and would be {fate}" in ran.err) == (2, True)
    assert snapshot("out") == before


@pytest.mark.parametrize("kept", [0, 10, 150, -30])
def test_the_next_run_clears_what_a_killed_one_left(gpumath, kept):
    gpumath("generate", *FEW)
    manifest = Path("out/gpumath-manifest.txt")
    manifest.write_text(manifest.read_text()[:kept])
    for name in ("docs/.math.md.new", "docs/.other.md.new", ".gpumath-manifest.txt.new"):
        Path("out", name).write_text("<!-- Generated by gpumath")
    Path("out/docs/.mine.new").write_text("mine")
    assert gpumath("generate", "--only", "add_f32_ru").code == 0
    gpumath("generate", "--only", "add_f32_ru", "--out", "clean")
    assert snapshot("out") == snapshot("clean") | {"docs/.mine.new": b"mine"}


@pytest.mark.parametrize("names", [["exp_f32_rd"], ["activations"], ["*_cf32", "rint"], ["twice"]])
def test_loading_a_part_of_the_specs_gives_what_loading_all_does(names):
    project = Project(specs=[EXAMPLE_SPECS], only=names)
    specs = load_specs(project.specs)
    from_part, from_all = open_workspace(project), Workspace(project, specs, resolve(specs, names))
    sizes = [sum(len(own.functions) for own in w.specs.families) for w in (from_part, from_all)]
    assert sizes[0] < sizes[1]
    assert from_part.files() == from_all.files()


@needs("g++")
@pytest.mark.parametrize(
    ("prefix", "space"), [("int", "int_"), ("half", "half_"), ("exp", "exp_"), ("my", "my")]
)
def test_a_prefix_that_cpp_has_taken_gets_another_namespace(gpumath, prefix, space):
    ran = gpumath("generate", "--prefix", prefix, "--only", "exp_f32")
    assert (ran.code, f"the namespace is '{space}'" in ran.err) == (0, space != prefix)
    Path("use.cpp").write_text(
        "#include <gpumath/gpumath.hpp>\nstruct half {};\n"
        f"float f(float x) {{ return {space}::exp(x) + {prefix}_exp_f32(x); }}\n"
    )
    call("g++", "-std=c++17", "-fsyntax-only", "-Iout/include", "use.cpp")


def test_a_summary_stays_as_it_was_typed(gpumath, spec):
    spec(function("same", "return x;", summary="1. In gm_units, as gm_sin_f32 and gm_exp_* are."))
    gpumath("generate", "--specs", "specs", "--only", "same", "--prefix", "my")
    assert (
        "\n1\\. In gm_units, as my_sin_f32 and my_exp\\_\\* are."
        in Path("out/docs/mine.md").read_text()
    )
    assert "1. In gm_units, as my_sin_f32" in Path("out/include/gpumath/mine.h").read_text()
