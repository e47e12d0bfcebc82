"""Operations by argument types: what each C++ call must do, worked out from the specs alone.

A cell is a call and the C function that it must equal, or None where it must be refused.
"""

from itertools import product

from gpumath.headers.emitters.cpp import operations

# A C++ type, what it counts as, and a value. That of a real number needs all the bits of its type.
SAMPLES = {
    "bool": ("bool", "true"),
    "short": ("i16", "3"),
    "int": ("i32", "2"),
    "unsigned": ("u32", "3"),
    "long": ("i64", "4"),
    "unsigned long long": ("u64", "2"),
    "Enum": ("i32", "three"),
    "float": ("f32", "0.7f"),
    "double": ("f64", "0.3"),
    "long double": ("", "0.3L"),
    "gm_f16": ("f16", ""),
    "gm_cf32": ("cf32", ""),
    "std::complex<float>": ("cf32", ""),
    "std::complex<double>": ("cf64", ""),
    "ThroughFloat": ("", ""),
}
PAIRED = ["int", "unsigned", "long", "float", "double", "gm_f16", "std::complex<float>"]
INTEGERS = {"bool": 1} | {f"{sign}{bits}": bits for sign in "iu" for bits in (8, 16, 32, 64)}
FLOATS = ["f32", "f64", "cf32", "cf64"]
WIDER = {"f32": FLOATS, "f64": ["f64", "cf64"], "cf32": ["cf32", "cf64"]}
MODES = ("usual", "rd", "fast", "rs")

PRELUDE = """
#include <complex>
#include <cstdio>
#include <cstring>
#include <gpumath/gpumath.hpp>
#include <type_traits>

enum Enum { three = 3 };
struct ThroughFloat { // as Eigen::half and Eigen::bfloat16 are
  unsigned short bits;
  operator float() const { return bits; }
};

alignas(16) static unsigned char memory[4][512], state[2][sizeof memory + 16];
static void fill() {
  for (int i = 0; i < 4; i++) memset(memory[i], 0x3B + i, sizeof memory[i]);
}
static void keep(int side, const void *result, size_t size) {
  memset(state[side], 0, 16);
  memcpy(state[side], result, size);
  memcpy(state[side] + 16, memory, sizeof memory);
  fill();
}
static void compare(const char *cell) {
  if (memcmp(state[0], state[1], sizeof state[0])) puts(cell);
}
template <class T> T any(int i) { return *(T *)(void *)memory[i % 4]; }
template <class T> T made(std::complex<double> z) {
  T result;
  result.re = z.real(), result.im = z.imag();
  return result;
}
static std::complex<double> parts(gm_cf32 z) { return {z.re, z.im}; }
static std::complex<double> parts(gm_cf64 z) { return {z.re, z.im}; }
static std::complex<double> parts(std::complex<double> z) { return z; }
static std::complex<double> parts(double x) { return x; }

#define KEEP(side, T, call) { auto got = call; keep(side, &got, sizeof got); \\
  static_assert(std::is_same<decltype(got), T>::value, #call); }
#define RIGHT(T, call, U, want) KEEP(0, T, call) KEEP(1, U, want) compare(#call);
#define RIGHT_VOID(call, want) call, keep(0, "", 0), want, keep(1, "", 0), compare(#call);
#define PROBE(name, ...) \\
  template <class... A> auto name(int) -> decltype(__VA_ARGS__(std::declval<A>()...), 'y'); \\
  template <class... A> long name(long);
#define TAKEN(name, ...) static_assert(sizeof name<__VA_ARGS__>(0) == 1, #name ": " #__VA_ARGS__);
#define REFUSED(name, ...) static_assert(sizeof name<__VA_ARGS__>(0) > 1, #name ": " #__VA_ARGS__);
"""


def identity(own):
    return "u64" if own.name == "lanemask" else own.properties.get("same", own.name)


def is_number(parameter):
    return parameter.passing == "value" and identity(parameter.type) in {*INTEGERS, *FLOATS}


def takes(parameter, argument):
    wanted = identity(parameter.type)
    if parameter.passing != "value":
        return argument == f"{wanted}*" or (parameter.any_pointer and argument.endswith("*"))
    if wanted == "bool":
        return argument in {*INTEGERS, "f32", "f64"}
    if argument in INTEGERS and is_number(parameter):
        is_index = parameter.is_lanemask or 0 < max(parameter.values, default=0) < 2000
        return INTEGERS[argument] <= 32 or INTEGERS.get(wanted) == 64 or is_index
    return wanted in WIDER.get(argument, [argument])


def common_types(arguments):
    """The types in which a call on these may be computed, the best first."""
    kinds = set(arguments)
    if kinds <= INTEGERS.keys():
        promoted = max(
            ("i32" if INTEGERS[own] < 32 else own for own in kinds),
            key=lambda own: (INTEGERS[own], own[0] == "u"),
        )
        same = [*kinds] if len(kinds) == 1 else []
        return [*same, promoted, *["i64", "f64"] * (INTEGERS[promoted] == 32)]
    if not kinds <= {*INTEGERS, *FLOATS}:
        return [*kinds] if len(kinds) == 1 else []
    c = "c" * bool(kinds & {"cf32", "cf64"})
    if kinds <= {"f32", "cf32"}:
        return [f"{c}f32", f"{c}f64"]
    return [f"{c}f64", f"{c}f32"]


def chosen(forms, rivals, arguments):
    """The one of `forms` for these arguments. `rivals` are the forms of every mode."""
    able = [
        own
        for own in forms
        if len(own.parameters) == len(arguments) and all(map(takes, own.parameters, arguments))
    ]
    numeric = {own.shape for own in rivals if all(map(fixes_nothing(rivals), enumerate(own.shape)))}
    if len(numeric) <= 1:
        return able[0].function if len(able) == 1 else None
    mixed = [
        argument
        for at, argument in enumerate(arguments)
        if all(
            own.shape[at : at + 1] == ((identity(own.function.type), "value"),) for own in rivals
        )
    ]
    by_type = {identity(own.function.type): own.function for own in able}
    return next((by_type[own] for own in common_types(mixed) if own in by_type), None)


def fixes_nothing(rivals):
    """A test for a parameter that is a number, or the same in all forms."""
    return lambda item: (
        (item[1][1] == "value" and item[1][0] in {*INTEGERS, *FLOATS})
        or all(own.shape[item[0] : item[0] + 1] == (item[1],) for own in rivals)
    )


def natural(parameter):
    """The argument that it is declared for: its C++ type, what that counts as, and a value."""
    own = identity(parameter.type)
    if parameter.passing != "value":
        return f"{parameter.type} *", f"{own}*", ""
    return parameter.type.c, own, "3" * (own in INTEGERS)


def argument_lists(form):
    """Its own, then each with one argument changed, and the first two in every mixture."""
    own = [natural(parameter) for parameter in form.parameters]
    yield tuple(own)
    samples = [(c, *rest) for c, rest in SAMPLES.items()]
    for at, (_, counts_as, _) in enumerate(own[:3]):
        pointers = {"i64*": "long long *", "u64*": "unsigned long long *"}
        pointers |= {"cf32*": "std::complex<float> *", "f64*": "double *", "f16*": "gm_f16 *"}
        others = [(c, name, "") for name, c in pointers.items()] if "*" in counts_as else samples
        yield from ((*own[:at], other, *own[at + 1 :]) for other in others)
    if len(own) == 2 and form.shape[0] == form.shape[1]:
        yield from product([other for other in samples if other[0] in PAIRED], repeat=2)


def value(at, argument):
    c, _, given = argument
    if c.endswith("*"):
        return f"({c})(void *)memory[{at}]"
    return f"({c})({given} + {at})" if given else f"any<{c}>({at})"


def converted(parameter, text):
    if parameter.passing != "value":
        return f"({parameter.type} *){text}"
    if parameter.type.kind == "complex":
        return f"made<{parameter.type}>(parts({text}))"
    return f"({parameter.type}){text}"


def right(call, function, arguments, host):
    """Of a function that the host lacks, only the type of the result can be compared."""
    texts = [value(at, own) for at, own in enumerate(arguments)]
    passed = map(converted, function.signature.parameters, texts)
    call, want = f"({call}({', '.join(texts)}))", f"({function.symbol}({', '.join(passed)}))"
    result = function.signature.result
    if not result and not function.choose(host):
        return f"static_assert(std::is_void<decltype{call}>::value);"
    if not result:
        return f"RIGHT_VOID({call}, {want})"
    is_theirs = result.kind == "complex" and any("std::" in c for c, _, _ in arguments)
    given = f"std::complex<{result.scalar}>" if is_theirs else result
    if not function.choose(host):
        return f"static_assert(std::is_same<decltype{call}, {given}>::value);"
    return f"RIGHT({given}, {call}, {result}, {want})"


def groups(library):
    """Calls that differ only in their arguments, once for each set of forms that the specs have."""
    seen = set()
    for operation in operations(library):
        for named, mode in dict.fromkeys((own.named, own.mode) for own in operation.overloads):
            rivals = [own for own in operation.overloads if own.named is named]
            forms = [own for own in rivals if own.mode == mode]
            numbers = [own for own in forms if any(map(is_number, own.parameters))]
            key = (mode in {"usual", "rs"}, named is None, frozenset(own.shape for own in numbers))
            if mode in MODES and key not in seen:
                seen.add(key)
                listed = f"{named}, " if named else ""
                yield f"gm::{operation.name}<{listed}gm::{mode}>", forms, rivals


def is_chained(call, form, arguments):
    """Whether it is a conversion through another type. every_format.cpp judges their results."""
    if not call.startswith("gm::convert") or form.named.lane:
        return False
    if form.mode == "rs":
        return arguments[0] in {"bool", "i16", "f16"} and takes(form.parameters[1], arguments[1])
    return arguments[0] in {*INTEGERS, "f16", "f32", "f64"}


def program(library):
    """It prints each cell that has other bits than its C function. Also the counts of cells."""
    lines, calls, counts = [PRELUDE], [], {"right": 0, "refused": 0}
    host = library.catalog.target("host:x86_64:gcc")
    for number, (call, forms, rivals) in enumerate(groups(library)):
        lines.append(f"PROBE(probe{number}, {call})")
        tried = [own for own in forms if identity(own.function.type) in {"f32", "u64", "i32"}]
        body = []
        for arguments in dict.fromkeys(
            a for own in tried or forms[:1] for a in argument_lists(own)
        ):
            kinds = [counts_as for _, counts_as, _ in arguments]
            if function := chosen(forms, rivals, kinds):
                counts["right"] += 1
                body.append(right(call, function, arguments, host))
                continue
            verdict = "TAKEN" if is_chained(call, forms[0], kinds) else "REFUSED"
            counts["refused"] += verdict == "REFUSED"
            lines.append(f"{verdict}(probe{number}, {', '.join(c for c, _, _ in arguments)})")
        lines += [f"static void cells{number}() {{", *body, "}"]
        calls.append(f"cells{number}();")
    return "\n".join([*lines, "int main() {", "fill();", *calls, "}", ""]), counts
