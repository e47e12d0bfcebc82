"""Reads `paths`, by which a search reaches the fast path and the accurate path of a function."""

from collections.abc import Mapping

from gpumath.base import ctext
from gpumath.base.document import Value
from gpumath.model.functions import Function, Paths
from gpumath.spec import sandbox

# The search takes a value for exact within 2^-113 of it, and a gv_accurate holds 256 bits.
_BITS = range(116, 257)


def _body(value: Value, context: Mapping[str, object]) -> str:
    text = sandbox.render(value, "a path", context).strip()
    if cause := ctext.imbalance(text):
        raise value.error(f"broken body of a path: {cause}")
    return text


def read_paths(value: Value, function: Function, context: Mapping[str, object]) -> Paths:
    """`context` is that of the function's bodies."""
    fields = value.fields("'paths'", ["fast", "accurate", "bits"])
    signature = function.signature
    doubles = all(
        port.type.name == "f64" and port.passing == "value"
        for port in (*signature.inputs, *signature.outputs)
    )
    fits = doubles and len(signature.inputs) in {1, 2} and signature.result
    if not (fits and function.rounds and function.meaning and not function.meaning.model):
        what = "one or two f64 arguments, an f64 result, a 'reference' and a rounding mode"
        raise value.error(f"'paths' is for a function with {what}")
    bits = fields["bits"].number("'bits'")
    if bits not in _BITS:
        raise fields["bits"].error(f"'bits' is a whole number from {_BITS[0]} to {_BITS[-1]}")
    return Paths(_body(fields["fast"], context), _body(fields["accurate"], context), int(bits))
