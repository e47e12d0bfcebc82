"""`sdk`, `probe`, `diff`, and headers for one target."""

import os
import re
from pathlib import Path

import pytest

from gpumath.spec.profiles import dump_profile, read_profile
from support import INCLUDE, NVCC, ROOT, attempt, call, function, needs, snapshot


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Puts a shell script first on the PATH, beside an empty cache."""
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GPUMATH_CACHE", str(tmp_path / "cache"))
    (tmp_path / "bin").mkdir()

    def write(name, script):
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin" / name).chmod(0o755)

    return write


def states(ran):
    return {row["sdk"]: row["state"] for row in ran.json["sdks"]}


def changes(ran):
    return {(row["kind"], row["detail"]): row["names"] for row in ran.json["changes"]}


def test_an_sdk_is_installed_into_the_cache_and_found_there(gpumath, program):
    nvcc = "printf '#!/bin/sh\\necho V12.9.1\\n' > $4/bin/nvcc; chmod +x $4/bin/nvcc"
    program("micromamba", f'echo "$@" > asked; mkdir -p $4/bin $4/include; {nvcc}')
    before = states(gpumath("sdk", "--json"))
    assert (before["cuda-12.9"], before["cuda-9.0"]) == ("installable", "profile only")
    assert states(gpumath("sdk", "install", "cuda-12.9", "--json"))["cuda-12.9"] == "installed"
    assert "-c conda-forge cuda-version=12.9 cuda-nvcc-impl" in Path("asked").read_text()


@pytest.mark.usefixtures("program")
def test_an_sdk_without_a_package(gpumath):
    ran = gpumath("sdk", "install", "hip-7.0")
    assert (ran.code, "no package of hip-7.0 is known" in ran.err) == (3, True)


def test_all_is_every_sdk_with_a_recipe(gpumath, program, monkeypatch):
    program("nvcc", "echo V13.0.1")
    asked = []
    monkeypatch.setattr("gpumath.toolchain.sdk.install", lambda _, name: asked.append(name))
    assert gpumath("sdk", "install", "all").code == 0
    assert {"cuda-11.8", "cuda-12.0", "cuda-13.5", "hip-7.2"} <= set(asked)
    assert {"cuda-9.0", "hip-5.2"}.isdisjoint(asked)


def test_a_failed_install_leaves_nothing(gpumath, program):
    program("micromamba", "mkdir -p $4/bin; echo solving; echo no such package; exit 1")
    ran = gpumath("sdk", "install", "cuda-12.9")
    assert ran.code == 3
    assert ran.err.splitlines()[1:] == [
        "gpumath: cuda-12.9 cannot be had (no such package); "
        "install it yourself, and set GPUMATH_SDKS"
    ]
    assert list(Path("cache/sdks").iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sdk", "install", "cuda-8.0"], "unknown SDK 'cuda-8.0'"),
        (["diff", "cuda-12.0", "cuda-twelve"], "unknown SDK 'cuda-twelve'"),
        (["diff", "cuda-12.0", "nowhere"], "cannot read nowhere"),
        (["generate", "--target", "hip-6.4:gfx9042"], "did you mean 'gfx942'?"),
    ],
)
def test_an_unknown_name(gpumath, arguments, message):
    ran = gpumath(*arguments)
    assert (ran.code, message in ran.err) == (2, True), ran.err


@pytest.mark.parametrize("command", ["sdk", "probe", "compile"])
def test_a_broken_toolkit_is_named(gpumath, program, command):
    program("nvcc", "echo libnvvm.so is missing; exit 127")
    ran = gpumath(command)
    assert ran.code == 3
    assert re.search("bin/nvcc is broken.*libnvvm.so is missing", ran.err)


def test_a_toolkit_that_compiles_nothing_gets_no_profile(gpumath, program):
    program("nvcc", "case $1 in --version) echo V13.9.1;; --list*) echo sm_90;; *) exit 1;; esac")
    ran = gpumath("probe", "--write", "specs")
    assert (ran.code, "compiles for no architecture" in ran.err) == (3, True)
    assert not Path("specs").exists()


@pytest.mark.parametrize(
    ("platform", "present", "absent"),
    [
        pytest.param("cuda", "__fadd_rd", "hip_bfloat16", marks=needs("nvcc")),
        pytest.param("hip", "__fadd_rn", "__fadd_rd", marks=needs("hipcc")),
    ],
)
def test_a_probe_finds_what_the_committed_profile_says(gpumath, platform, present, absent):
    assert gpumath("probe", platform, "--write", "specs").code == 0
    [path] = Path("specs/sdks").iterdir()
    found = read_profile(path)
    names = {name for own in found.offers.values() for name in own}
    assert (present in names, absent in names, "__half2" in names) == (True, False, True)
    if (ROOT / path).exists():
        known = read_profile(ROOT / path)
        assert (found.architectures, found.offers) == (known.architectures, known.offers)


def test_a_new_sdk_is_one_file(gpumath):
    Path("specs/sdks").mkdir(parents=True)
    text = (ROOT / "specs/sdks/cuda-13.5.yaml").read_text().replace('"13.5"', "14.10")
    text = text.replace("sm_121]", "sm_121, sm_130]").replace(" __fadd_rd", "")
    Path("specs/sdks/next.yaml").write_text(text)
    assert changes(gpumath("diff", "cuda-13.5", "cuda-14.10", "--specs", "specs", "--json")) == {
        ("architecture added", "with every function"): ["sm_130"],
        ("vendor's name lost", ""): ["__fadd_rd"],
    }
    target = ("--target", "cuda-14.10:sm_130", "--only", "add_f32")
    assert gpumath("generate", *target).code == 2
    assert gpumath("generate", *target, "--specs", "specs").code == 0


def test_an_sdk_past_every_profile_works_like_the_newest(gpumath):
    assert gpumath("diff", "cuda-13.5", "cuda-15.1").out.startswith("Nothing changed")
    assert gpumath("generate", "--target", "cuda-15.1:sm_90", "--only", "add_bf16").code == 0
    assert "add.rn.bf16" in Path("out/include/gpumath/bodies/half.h").read_text()


LADDER = """
- name: step
  summary: x.
  signature: T (T x)
  types: [f32]
  reference: x
  requires: not cuda >= 13.0 or sm >= 80
  implementations:
    - {when: 12.0 <= cuda < 13.0 and sm >= 90, native: true, body: return x;}
    - {when: cuda >= 13.0 and 80 <= sm < 90, native: true, body: return x;}
    - body: return x;
"""


def test_a_diff_of_two_sdks(gpumath, spec):
    spec(LADDER)
    command = ("diff", "cuda-12.9", "cuda-13.0", "--specs", "specs")
    found = changes(gpumath(*command, "--json"))
    assert "sm_50" in found["architecture lost", "with every function"]
    assert [key for key, names in found.items() if names == ["gm_step_f32"]] == [
        ("became emulated", "sm_90 to sm_121"),
        ("became native", "sm_80 to sm_89"),
        ("lost", "sm_75"),
    ]
    assert "| lost | sm_75 | 1 | `gm_step_f32` |" in gpumath(*command, "--markdown").out


def test_a_diff_of_two_outputs(gpumath, spec):
    def generate(out, *entries):
        spec("".join(entries))
        gpumath("generate", "--specs", "specs", "--only", "mine", "--out", out)

    generate("old", function("gone", "return x;"), function("kept", "return x;", max_ulp=1))
    wider = function("kept", "return x;", signature="f64 (T x)", max_ulp=2)
    generate("new", wider, function("come", "return x;"))
    assert changes(gpumath("diff", "old", "new", "--json")) == {
        ("added", "everywhere"): ["gm_come_f32"],
        ("changed bound", "1 ULP to 2 ULP"): ["gm_kept_f32"],
        ("changed signature", "float (float x) to double (float x)"): ["gm_kept_f32"],
        ("lost", "everywhere"): ["gm_gone_f32"],
    }


def test_a_target_resolves_every_guard(gpumath):
    assert gpumath("generate", "--target", "cuda-12.0:sm_80").code == 0
    assert "GM_SM" in (INCLUDE / "gpumath/bodies/half.h").read_text()
    for path in Path("out/include/gpumath/bodies").iterdir():
        assert not re.search(r"GM_(SM|GFX|ON_HIP|\w+_VERSION)\b|amdgcn", path.read_text()), path
    half = Path("out/include/gpumath/bodies/half.h").read_text()
    assert ("fma.rn.bf16" in half, "add.rn.bf16" in half) == (True, False)


@pytest.mark.parametrize(("arch", "kept"), [("sm_80", "-x"), ("sm_90", "x")])
def test_a_target_resolves_a_feature_that_a_body_tests(gpumath, spec, arch, kept):
    body = "#if GM_HAS_BF16_ARITH\nreturn x;\n#else\nreturn -x;\n#endif".replace(
        "\n", "\n" + " " * 8
    )
    spec(function("either", body))
    gpumath("generate", "--specs", "specs", "--only", "either", "--target", f"cuda-12.0:{arch}")
    text = Path("out/include/gpumath/bodies/mine.h").read_text()
    assert f"(float x) {{\n#if GM_ON_CUDA\n  return {kept};\n#else\n#if GM_HAS_BF16_ARITH\n" in text


@needs("nvcc")
def test_headers_for_one_target_refuse_an_older_one(gpumath):
    gpumath("generate", "--target", "cuda-12.0:sm_80", "--only", "fma_bf16")
    header = "out/include/gpumath/gpumath.h"
    call(*NVCC, "-ptx", header)
    older = attempt("nvcc", "-x", "cu", "-arch=sm_75", "-ptx", header)
    assert "these headers were generated for cuda-12.0:sm_80" in older.stderr


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9, 0.999])
def test_a_profile_that_is_cut_short_is_refused(gpumath, share):
    text = dump_profile(read_profile(ROOT / "specs/sdks/cuda-13.2.yaml"))
    Path("specs/sdks").mkdir(parents=True)
    Path("specs/sdks/cut.yaml").write_text(text[: int(share * len(text))])
    ran = gpumath("generate", "--specs", "specs", "--only", "exp_f32")
    assert (ran.code, ran.err.startswith("specs/sdks/cut.yaml:")) == (2, True)


def test_a_new_sdk_changes_a_few_lines_of_the_output(gpumath):
    Path("specs/sdks").mkdir(parents=True)
    text = (ROOT / "specs/sdks/cuda-13.2.yaml").read_text().replace('"13.2"', '"14.0"')
    Path("specs/sdks/next.yaml").write_text(text.replace("sm_121]", "sm_121, sm_130]"))
    gpumath("generate", "--specs", "specs")
    assert snapshot("out/include") == snapshot(INCLUDE)
    old, new = (
        path.joinpath("docs/api.json").read_text().splitlines()
        for path in (ROOT / "out", Path("out"))
    )
    assert 1 <= len(set(old) ^ set(new)) <= 3
