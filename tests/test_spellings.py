"""Specs as people write them, the schema for their editors, and the limits."""

import codecs
import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from gpumath.base.files import MAX_BYTES
from gpumath.workspace import schema
from support import ROOT, function, snapshot

CLEAN = """\
format: 1
family: mine
summary: Größe ∑.
functions:
  - name: twice
    summary: x + x.
    signature: T (T x)
    types: [f32]
    rounding: [rn]
    reference: 2 * x
    implementations:
      - when: "cuda >= 12.10"
        body: return gm_add_{{ type }}_{{ mode }}(x, x);
      - body: |
          T sum = gm_add_{{ type }}_{{ mode }}(x, x);
          return sum;
"""
SPELLINGS = {
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "document marks": f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
    "trailing mark": f"---\n{CLEAN}---\n".encode(),
    "anchors": CLEAN.replace("functions:", "shared: [&both {types: [f32]}]\nfunctions:")
    .replace("types: [f32]\n", "<<: *both\n")
    .encode(),
    "capitals": CLEAN.replace("[rn]", "[RN]").replace("[f32]", "[F32]").encode(),
    "single values": CLEAN.replace("[rn]", "rn").replace("[f32]", "f32").encode(),
    "unquoted": CLEAN.replace('"', "").encode(),
}


def generated(gpumath, text, name="mine.yaml", out="out"):
    Path(f"{out}.specs").mkdir()
    Path(f"{out}.specs", name).write_bytes(text)
    ran = gpumath("generate", "--specs", f"{out}.specs", "--only", "twice", "--out", out)
    assert ran.code == 0, ran.err
    return {path: text.replace(name.encode(), b"") for path, text in snapshot(out).items()}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_spelling_gives_the_clean_result(gpumath, spelling):
    clean = generated(gpumath, CLEAN.encode(), out="clean")
    assert b"GM_CUDA_VERSION >= 1210" in clean["include/gpumath/bodies/mine.h"]
    assert "Größe ∑.".encode() in clean["docs/mine.md"]
    assert generated(gpumath, SPELLINGS[spelling], "mine.yml") == clean


def test_the_project_file_may_be_spelt_so_too(gpumath):
    Path("gpumath.yml").write_bytes("---\r\nformat: 1\r\nonly: bits_from_f32\r\n".encode("utf-16"))
    assert gpumath("generate", "--json").json["functions"] == 1
    Path("gpumath.yaml").write_text("format: 1\n")
    assert "both gpumath.yaml and gpumath.yml" in gpumath("generate").err


def laughs(levels):
    lists = (f"  - &a{i + 1} [{', '.join([f'*a{i}'] * 10)}]\n" for i in range(levels))
    return "shared:\n  - &a0 x\n" + "".join(lists)


REFUSED = {
    "this is not UTF-8": CLEAN.encode("latin-1", "replace"),
    "a file holds one document": f"{CLEAN}---\n{CLEAN}".encode(),
    "indent with spaces": CLEAN.replace("    types", "\ttypes").encode(),
    "remove the markdown fence": f"```yaml\n{CLEAN}```\n".encode(),
    "a no-break space": CLEAN.replace("family: ", "family:\xa0").encode(),
    "larger than 8 MiB": (CLEAN + "#" * MAX_BYTES).encode(),
    "nested more than 64 deep": f"{CLEAN}shared: {'[' * 100_000}".encode(),
    "expands to more than 200,000 values": (CLEAN + laughs(9)).encode(),
    "has more than 200,000 values": f"{CLEAN}shared: [{'x,' * 2_000_000}]".encode(),
    "nested more than 32 deep": CLEAN.replace("2 * x", "(" * 400 + "x" + ")" * 400).encode(),
    "longer than 1000 tokens": CLEAN.replace("2 * x", "x" + " + x" * 100_000).encode(),
    "more than 1,048,576 characters": CLEAN.replace("sum;", "{{ 'x' * 10 ** 12 }}").encode(),
    "the power is too large": CLEAN.replace("sum;", "{{ 9 ** (9 ** 9) }}").encode(),
    "a range has more than 4096": CLEAN.replace("sum;", "{{ range(99999) | list }}").encode(),
}


@pytest.mark.parametrize("message", REFUSED)
def test_what_is_ambiguous_or_past_a_limit_is_refused(gpumath, message):
    Path("specs").mkdir()
    Path("specs/mine.yaml").write_bytes(REFUSED[message])
    ran = gpumath("generate", "--specs", "specs")
    assert (ran.code, ran.err.startswith("specs/mine.yaml:")) == (2, True)
    assert message in ran.err


def validator(kind):
    data = json.loads((ROOT / "schema" / f"{kind}.schema.json").read_text())
    jsonschema.Draft7Validator.check_schema(data)
    return jsonschema.Draft7Validator(data)


@pytest.mark.parametrize("kind", schema.KINDS)
def test_the_published_schema_is_current(gpumath, kind):
    assert gpumath("schema", kind).out == (ROOT / "schema" / f"{kind}.schema.json").read_text()


def test_the_schemas_accept_what_gpumath_does(gpumath):
    gpumath("init", "--only", "exp_f32")
    specs = [*ROOT.glob("specs/*.yaml"), Path("specs/example.yaml")]
    for folder in ROOT.glob("*/*/specs"):
        own = jsonschema.Draft7Validator(gpumath("schema", "--specs", folder).json)
        for path in folder.glob("*.yaml"):
            own.validate(yaml.safe_load(path.read_bytes()))
    for text in (*(path.read_bytes() for path in specs), SPELLINGS["capitals"]):
        errors = validator("spec").iter_errors(yaml.safe_load(text))
        assert [jsonschema.exceptions.best_match([e]).message[:200] for e in errors] == []
    validator("project").validate(yaml.safe_load(Path("gpumath.yaml").read_text()))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rounding", "roundng"),
        ("[rn]", "[up]"),
        ("[f32]", "[float]"),
        ("    summary: x + x.\n", ""),
    ],
)
def test_the_schema_refuses_a_fault(old, new):
    assert not validator("spec").is_valid(yaml.safe_load(CLEAN.replace(old, new)))


def test_another_librarys_name_must_be_for_a_function_that_is_there(gpumath, spec):
    spec(function("same", "return x;"), more="known_as: {Theirs: {sane: identity}}")
    assert "unknown key 'sane'" in gpumath("generate", "--specs", "specs").err
