"""`synth`: from a formula to a verified function, and what it says when that cannot be done."""

import json
import shutil
import sys
from pathlib import Path

import mpmath
import pytest

from gpumath.spec.load import load_specs
from gpumath.synth import native, run, text
from gpumath.toolchain.installed import Installed
from support import NVCC, ROOT, attempt, call, edit, function, needs, snapshot

MINE = ("--specs", "specs")
SOFTSIGN = "x / (1 + abs(x))"


def formula(name, reference, types="[bf16]", signature="T (T x)", **keys):
    """A spec entry without a body."""
    keys = {"summary": "A test.", "signature": signature, "types": types, **keys}
    lines = (f"  {key}: {value}\n" for key, value in (keys | {"reference": reference}).items())
    return f"- name: {name}\n" + "".join(lines)


def verified(gpumath, *more):
    """The functions of the family, after all of them have passed on every input."""
    ran = gpumath("verify", "mine", *MINE, *more, "--on", "host", "--full", "--json")
    assert {row["status"] for row in ran.results.values()} == {"passed"}, ran.out
    return set(ran.results)


def test_a_formula_becomes_a_function(gpumath, spec):
    spec(formula("mish", "x * tanh(log1p(exp(x)))", "[f16, bf16]", rounding="[rn, rd]"))
    ran = gpumath("synth", *MINE, "--json")
    assert "mine.yaml:5:11: note: the formula of mish gives NaN at x = -inf;" in ran.err
    assert len(ran.results) == 4
    for row in ran.results.values():
        assert "cubic pieces" in row["form"]
        assert row["operations"] < 20
        assert 0 < row["table_bytes"] < 4096
        assert f"Table bytes: {row['table_bytes']}." in Path(row["file"]).read_text()
    types = ("f16", "bf16", "f16x2", "bf16x2")
    assert verified(gpumath) == {f"gm_mish_{t}_{mode}" for t in types for mode in ("rn", "rd")}


def test_it_may_replace_a_built_in(gpumath, spec):
    spec(formula("exp", "exp(x)", rounding="rd"))
    assert "mine.yaml:5:11: note: gm_exp_bf16_rd replaces" in gpumath("synth", *MINE).err
    assert verified(gpumath) == {"gm_exp_bf16_rd", "gm_exp_bf16x2_rd"}


def test_a_shortcut_comes_first_and_is_verified_but_not_inherited(gpumath, spec):
    def with_shortcut(limit):
        rest = "return gm_bf16_from_f32_rn(gm_synthesized(x));"
        body = f"if (gm_abs_f32(gm_f32_from_bf16(x)) < {limit}) return x; {rest}"
        own = formula("soft", SOFTSIGN, shortcuts=f'[{{types: [bf16], body: "{body}"}}]')
        spec(own + "- {like: mine.soft, name: half, reference: x / 2}\n")

    with_shortcut("1e-3f")
    assert gpumath("synth", *MINE).code == 0
    assert len(verified(gpumath)) == 4
    with_shortcut("0.1f")
    ran = gpumath("verify", "mine", *MINE, "--on", "host", "--json")
    assert [name for name, row in ran.results.items() if row["status"] != "passed"] == [
        "gm_soft_bf16"
    ]


def test_a_written_function_has_no_shortcuts(gpumath, spec):
    spec(function("same", "return x;", shortcuts="[{body: return x;}]"))
    ran = gpumath("generate", *MINE)
    assert (ran.code, "mine.yaml:9:16: only an entry without" in ran.err) == (2, True), ran.err


def test_every_form_is_right(gpumath, spec):
    forms = {
        "relu": ("max(x, 0)", "rz", "2 ranges"),
        "cube": ("x * x * x", "rn", "a polynomial of degree 3"),
        "ramp": ("if(x == 1, nan, min(abs(x) + 1, 4))", "ru", "1 patch"),
        "wave": ("cos(x)", "rd", "pieces"),  # more than 512
        "holes": ("if(0 < abs(x) < 256, 1 / sqrt(sin(x * 99)), 0)", "rn", "a table"),
    }
    spec("".join(formula(name, f, rounding=mode) for name, (f, mode, _) in forms.items()))
    results = gpumath("synth", *MINE, "--json").results
    for name, (_, mode, form) in forms.items():
        assert form in results[f"gm_{name}_bf16_{mode}"]["form"]
    assert results["gm_cube_bf16_rn"]["form"].endswith("odd")
    assert len(verified(gpumath)) == 2 * len(forms)


@needs("nvcc")
def test_the_plainest_functions_compile_without_a_warning(gpumath, spec):
    formulas = {"one": "1", "same": "x", "size": "abs(x)", "step": "copysign(1, x)"}
    spec("".join(formula(name, f, rounding="[rn, rd]") for name, f in formulas.items()))
    assert gpumath("synth", *MINE).code == gpumath("generate", *MINE, "--only", "mine").code == 0
    calls = "".join(f"*p = gm_{name}_bf16_{m}(*p);" for name in formulas for m in ("rn", "rd"))
    Path("use.cu").write_text(
        f"#include <gpumath/mine.h>\n__global__ void k(gm_bf16 *p) {{ {calls} }}"
    )
    call(*NVCC, "-Iout/include", "-c", "use.cu")


@needs("clang++-19")
def test_tables_stay_out_of_constant_memory_under_clang(gpumath, spec):
    """It has the tables of the built-in one, and no shortcut, which would need an SDK."""
    spec("- {like: activations.silu, name: swish, types: [f16], rounding: [rn]}")
    assert gpumath("synth", "swish", "--specs", "specs").code == 0
    assert gpumath("generate", "--specs", "specs", "--only", "swish").code == 0
    Path("use.cu").write_text(
        "struct float2 { float x, y; }; struct float4; struct double2;\n"
        "#include <gpumath/mine.h>\n"
        "__attribute__((global)) void k(gm_f16 *p) { *p = gm_swish_f16_rn(*p); }"
    )
    flags = [
        "--cuda-device-only",
        "--cuda-gpu-arch=sm_80",
        "-nocudainc",
        "-nocudalib",
        "-O2",
        "-S",
        "-w",
    ]
    words = [f"-D__{word}__=__attribute__(({word}))" for word in ("host", "device")]
    words += ["-D__forceinline__=inline", "-DGM_STANDALONE"]
    words += ["-D__float_as_uint(x)=__builtin_bit_cast(unsigned,x)"]  # no SDK is needed
    words += ["-D__uint_as_float(x)=__builtin_bit_cast(float,x)"]
    ptx = call("clang++-19", *flags, *words, "-Iout/include", "use.cu", "-o", "-")
    assert "v4.f32" in ptx
    assert "ld.const" not in ptx


def test_small_floats(gpumath, spec):
    spec(formula("softsign", SOFTSIGN, "[small]", rounding="[default, rn, ru]"))
    assert gpumath("synth", *MINE).out.endswith("16 synthesized, 0 up to date\n")
    assert {"gm_softsign_e4m3x2", "gm_softsign_e2m1_ru"} < verified(gpumath)


@pytest.fixture(scope="module")
def host():
    return Installed(load_specs().catalog).matching("host")[0][0]


def problem_of(path, host):
    [[synthesis]] = (f.syntheses for f in load_specs([path.parent]).families if f.name == "mine")
    return native.Problem.of(synthesis.functions[0], native.build_library(host))


HUGE, BELOW_HUGE, ONE, MINUS = 0x7E80, 0x7E7F, 0x3F80, 0x8000  # bf16; the first is 2^126
LOGISTIC = "(1 / (1 + exp(-x)))"
TAILS = [
    ("log1p(exp(x))", "rd", HUGE, HUGE),
    ("log1p(exp(x))", "ru", HUGE, HUGE + 1),
    ("log(cosh(x))", "rd", MINUS | HUGE, BELOW_HUGE),
    ("x * tanh(x)", "rd", HUGE, BELOW_HUGE),
    ("exp(x) / (1 + exp(x))", "rd", HUGE, ONE - 1),
    ("exp(x) / (1 + exp(x))^2", "ru", HUGE, 1),
    ("sinh(x) / expm1(x)", "rn", HUGE, 0x3F00),
    ("log(sqrt(exp(x))) - log(3 * exp(x)) / 2", "rn", HUGE, 0xBF0D),  # -log(3) / 2
    ("log(1 - tanh(x))", "ru", HUGE, MINUS | (BELOW_HUGE + 0x80)),
    (f"log(1 - {LOGISTIC})", "rn", HUGE, MINUS | HUGE),
    ("log(log(1 + exp(x)))", "rn", MINUS | HUGE, MINUS | HUGE),
    ("1 + erf(x) + x * exp(-x * x)", "rd", MINUS | HUGE, MINUS | 1),
    ("(1 - tanh(x)^2) * exp(2 * x)", "rn", HUGE, 0x4080),
]


@pytest.mark.parametrize(("reference", "mode", "x", "want"), TAILS)
def test_overflow_and_cancellation_inside_a_formula(spec, tmp_path, host, reference, mode, x, want):
    problem = problem_of(tmp_path / spec(formula("f", reference, rounding=mode)), host)
    assert problem.results((x, x + 1)) == ([want], bytes([native.State.DECIDED]))


def test_the_results_agree_with_mpmath(spec, tmp_path, host):
    """Across the size from which exponentials are kept as powers of e."""
    reference = "(1 - tanh(x)^2) * (1 + exp(x))^2 * log(1 + exp(-x)) * erfc(x) * exp(x * x + x)"
    problem = problem_of(tmp_path / spec(formula("f", reference)), host)
    inputs = range(0x4100, 0x4600, 16)  # 8 to 8192
    for bits in inputs:
        with mpmath.workprec(200):
            x = mpmath.mpf(problem.value(bits))
            exact = (mpmath.sech(x) * (1 + mpmath.exp(x))) ** 2 * mpmath.log1p(mpmath.exp(-x))
            exact *= mpmath.erfc(x) * mpmath.exp(x * x + x)
        with mpmath.workprec(8):
            assert problem.value(problem.results((bits, bits + 1))[0][0]) == +exact


def test_the_proof_finds_a_wrong_digit(gpumath, spec, host):
    path = spec(formula("half", "x / 2"))
    gpumath("synth", *MINE)
    file = Path("specs/mine.synth/half_bf16_rn.c").read_text()
    problem, subject = problem_of(path, host), text.Subject("half_bf16_rn", "bf16", "", "")
    with problem.goal(problem.results((0, 1 << 16))[0]) as goal:
        assert run.first_wrong(goal, subject, file, host) is None
        assert run.first_wrong(goal, subject, file.replace("0.5f", "0.501f"), host) == 1


def test_a_file_that_is_missing_stale_edited_or_unused(gpumath, spec):
    def refusal():
        ran = gpumath("check", *MINE)
        assert (ran.code, ran.err[:22]) == (2, "specs/mine.yaml:5:11: ")
        assert "run 'gpumath synth softsign'" in ran.err
        return ran.err

    path = spec(formula("softsign", SOFTSIGN, "[e4m3]"))
    assert "specs/mine.synth/softsign_e4m3_rn.c is missing" in refusal()
    assert gpumath("synth", "softsign", *MINE).code == 0
    edit(path, "A test.", "Other words.")
    assert gpumath("synth", *MINE).out == "0 synthesized, 1 up to date\n"
    edit("specs/mine.synth/softsign_e4m3_rn.c", "0x01,", "0x02,")
    assert "has been edited" in refusal()
    edit(path, "1 +", "2 +")
    assert "is stale" in refusal()
    edit(path, "e4m3", "e3m2")
    Path("specs/mine.synth/notes.c").write_text("/* Mine. */")
    assert gpumath("synth", *MINE, "--json").json["removed"] == [
        "specs/mine.synth/softsign_e4m3_rn.c"
    ]
    assert set(snapshot("specs/mine.synth")) == {"notes.c", "softsign_e3m2_rn.c"}


def test_the_same_spec_gives_the_same_file(gpumath, spec):
    spec(formula("softsign", SOFTSIGN, "[f16]"))
    shutil.copytree("specs", "elsewhere")
    assert gpumath("synth", *MINE).code == gpumath("synth", "--specs", "elsewhere").code == 0
    assert len(snapshot("specs")) == 2
    assert snapshot("specs") == snapshot("elsewhere")


def test_an_undecided_input_is_named_and_can_be_stated(gpumath, spec):
    path = spec(
        formula("fine", SOFTSIGN, "[e4m3]")
        + formula("f", "if(x == 3, sqrt(x)^2, x)", "[e4m3]", rounding="rd")
    )
    ran = gpumath("synth", *MINE)
    assert ran.code == 2
    assert ran.err.startswith("specs/mine.yaml:10:11: gm_f_e4m3_rd is undecided at x = 3 (")
    assert "'special'" in ran.err
    assert set(snapshot("specs")) == {"mine.yaml"}
    edit(path, "rounding: rd", "rounding: rd\n    special: {x == 3: 3}")
    assert gpumath("synth", *MINE).code == 0


def test_a_nan_at_a_lone_input_gets_a_notice_unless_it_is_stated(gpumath, spec):
    path = spec(formula("f", "log(x) / (x - 1)", "[e5m2]"))
    assert "gives NaN at x = 1, inf;" in gpumath("synth", *MINE).err
    edit(path, "  reference", "  special: {x == 1: 1, x == inf: nan}\n    reference")
    assert gpumath("synth", *MINE).err == ""


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"types": "[f16, f32]"}, "8:12"),
        ({"types": "[f64]"}, "8:12"),
        ({"types": "[i8]"}, "8:12"),
        ({"signature": "T (T x, T y)"}, "7:16"),
        ({"signature": "int (T x)"}, "7:16"),
    ],
)
def test_what_needs_a_body(gpumath, spec, keys, place):
    spec(formula("f", "x", **keys))
    ran = gpumath("synth", *MINE)
    assert ran.code == 2
    assert ran.err.startswith(f"specs/mine.yaml:{place}: function 'f' needs a body")


def test_a_name_with_nothing_to_synthesize(gpumath):
    ran = gpumath("synth", "exp_f32")
    assert (ran.code, "'exp_f32' has a body" in ran.err) == (2, True)


def test_only_synth_needs_the_solver(gpumath, spec):
    def without_solver(*arguments):
        code = "import sys; sys.modules['highspy'] = None; import gpumath.__main__"
        return attempt(
            sys.executable, "-c", code, *arguments, env={"PYTHONPATH": str(ROOT / "gen")}
        )

    spec(formula("softsign", SOFTSIGN))
    done = without_solver("synth", *MINE)
    assert (done.returncode, "pip install highspy" in done.stderr) == (3, True)
    gpumath("synth", *MINE)
    done = without_solver("generate", *MINE, "--only", "mine", "--json", "--depfile", "out.d")
    assert "include/gpumath/mine.h" in json.loads(done.stdout)["written"]
    assert "mine.synth/softsign_bf16_rn.c" in Path("out.d").read_text()


def test_the_shipped_files_are_current_and_all_in_use():
    syntheses = [own for family in load_specs().families for own in family.syntheses]
    assert len(syntheses) == 32
    assert [own.path for own in syntheses if own.fault] == []
    assert {own.path for own in syntheses} == set(ROOT.glob("specs/*.synth/*"))
