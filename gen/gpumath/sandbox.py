"""Renders the templates inside specs, which are the user's text, in Jinja's sandbox."""

import traceback
from collections.abc import Mapping
from functools import cache

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from gpumath.document import Value
from gpumath.errors import BadInputError

_ENVIRONMENT = ImmutableSandboxedEnvironment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True, optimized=False
)


@cache
def _compiled(source: str) -> jinja2.Template:
    return _ENVIRONMENT.from_string(source)


def render(value: Value, what: str, context: Mapping[str, object]) -> str:
    """The text of a scalar, with its template filled in."""
    source = value.text(what)
    if not any(opening in source for opening in ("{{", "{%", "{#")):
        return source
    try:
        return _compiled(source).render(context)
    except jinja2.TemplateSyntaxError as error:
        line, cause = error.lineno, str(error.message)
    except Exception as error:  # a template can raise whatever its expressions do
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == "<template>"]
        line, cause = (lines[-1] if lines else None) or 1, str(error)
    before = source.split("\n")[: line - 1]
    start = sum(len(text) + 1 for text in before)
    opening = min((at for mark in ("{{", "{%") if (at := source.find(mark, start)) >= 0), default=0)
    raise BadInputError(f"broken template in {what}: {cause}", value.at(opening))
