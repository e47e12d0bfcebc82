"""What gm::limits says of a float type, from its entry in the table of types."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from gpumath.model.types import Type

_INTERCHANGE = {(16, 11), (32, 24), (64, 53)}  # the bits and precision of IEEE 754's formats


@dataclass(frozen=True)
class Format:
    """The facts go by their names in std::numeric_limits, and numbers are given by their bits.

    The finite ones of a type that `is_native` to C are literals. `wide` is such a type whose
    arithmetic this one can borrow.
    """

    is_native: bool
    wide: Type | None
    counts: Mapping[str, int]
    truths: Mapping[str, bool]
    finite: Mapping[str, str]
    special: Mapping[str, str]


def _is_native(own: Type) -> bool:
    return "header" not in own.properties


def _number(own: Type, key: str) -> float:
    return float.fromhex(own[key]) if "x" in own[key] else float(own[key])


def _exponent(own: Type, key: str) -> int:
    """As C counts it, for a fraction from 1/2 to 1."""
    return math.frexp(_number(own, key))[1]


def _least(own: Type) -> float:
    return math.ldexp(_number(own, "min_normal"), 1 - own.precision)


def _encoded(own: Type, number: float) -> int:
    """A format without a fraction has no subnormals, and so no code for zero."""
    steps = max(0, math.frexp(number)[1] - _exponent(own, "min_normal")) if number else 0
    digits = int(math.ldexp(abs(number), -steps) / _least(own))
    return (steps << own.precision - 1) + digits - (own.precision == 1) | (
        number < 0
    ) << own.bits - 1


def _special_bits(own: Type, specials: str) -> dict[str, int]:
    """Those that it lacks are 0, as in std::numeric_limits."""
    sign, unit = 1 << own.bits - 1, 1 << own.precision - 1
    infinity = (sign - unit) * (specials == "ieee")
    nans = {"ieee": infinity | unit // 2, "nan": sign - 1, "fnuz": sign, "none": 0}
    return {
        "infinity": infinity,
        "quiet_NaN": nans.get(specials, 2 * sign - 1),
        "signaling_NaN": infinity | unit // 4 if infinity and unit >= 4 else 0,
    }


def _can_borrow(own: Type, wide: Type) -> bool:
    """Whether no product or quotient leaves its normal numbers, or is hurt by a second rounding."""
    reach = max(_exponent(own, "max_finite"), 1 - math.frexp(_least(own))[1])
    has_room = 2 * own.precision + 2 <= wide.precision and 2 * reach < -_exponent(
        wide, "min_normal"
    )
    return has_room and not _is_native(own)


def format_of(own: Type, natives: Iterable[Type]) -> Format:
    """`natives` are C's own float types, the narrower first."""
    specials = own.properties.get("specials", "ieee")
    least, most = _number(own, "min_normal"), _number(own, "max_finite")
    finite = {
        "min": least,
        "max": most,
        "lowest": _number(own, "lowest") if "lowest" in own.properties else -most,
        "epsilon": math.ldexp(1, 1 - own.precision),
        "round_error": 0.5,
        "denorm_min": _least(own),
    }
    special = _special_bits(own, specials)
    numbers = {
        name: f"{number!r}{own['suffix']}" if _is_native(own) else f"0x{_encoded(own, number):X}"
        for name, number in finite.items()
    }
    counts = {
        "digits": own.precision,
        "digits10": math.floor((own.precision - 1) * math.log10(2)),
        "max_digits10": math.ceil(1 + own.precision * math.log10(2)),
        "min_exponent": _exponent(own, "min_normal"),
        "min_exponent10": math.ceil(math.log10(least)),
        "max_exponent": _exponent(own, "max_finite"),
        "max_exponent10": math.floor(math.log10(most)),
    }
    truths = {
        "is_signed": finite["lowest"] < 0,
        "is_iec559": specials == "ieee" and (own.bits, own.precision) in _INTERCHANGE,
    } | {f"has_{name}": bool(code) for name, code in special.items()}
    wide = next((wide for wide in natives if _can_borrow(own, wide)), None)
    codes = {name: f"0x{code:X}" for name, code in special.items()}
    return Format(_is_native(own), wide, counts, truths, numbers, codes)
