"""As much of C's syntax as it takes to split a file into definitions and to see what they use."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from gpumath.base.errors import BadInputError, Location

_COMMENT = r"/\*.*?\*/|//[^\n]*"
_STRING = "|".join(rf"{quote}(?:\\.|[^{quote}\\\n])*{quote}" for quote in "\"'")
_CODE = rf"\w+|{_STRING}|\+\+|--|&&|\|\||<<|>>|->|/\*|\S"
_TOKEN = re.compile(rf"(?P<comment>{_COMMENT})|{_CODE}", re.DOTALL)
_VISIBLE = re.compile(rf"{_COMMENT}|({_CODE})", re.DOTALL)
_WITHOUT_CODE = re.compile(f"{_COMMENT}|{_STRING}", re.DOTALL)
_BRACKET = re.compile(r'[][(){}"]|/\*')
_DIRECTIVE = re.compile(r"\#\s*(\w*)[ \t]*(\w*)(?:/\*.*?\*/|\\\n|[^\n])*", re.DOTALL)
_PLAIN_LINES = r"(?:(?![ \t]*\#).*\n)*"
_SWITCH = re.compile(
    rf"(?m)^[ \t]*\#if (\w+)\n({_PLAIN_LINES})(?:[ \t]*\#else\n({_PLAIN_LINES}))?[ \t]*\#endif$\n?"
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}

OURS = re.compile(r"\b(?:gm|GM)_\w+")
KEYWORDS = frozenset(
    """alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl
    concept const consteval constexpr constinit continue decltype default delete do double else
    enum explicit export extern false float for friend goto if inline int long mutable namespace
    new noexcept not not_eq nullptr operator or or_eq private protected public register requires
    return short signed sizeof static struct switch template this throw true try typedef typeid
    typename union unsigned using virtual void volatile while xor xor_eq""".split()  # noqa: SIM905
)
_CALL = re.compile(rf"{_COMMENT}|{_STRING}|(?<![\w.])(?<!->)((?:\w*::)*)(\w+)(?=\s*\()", re.DOTALL)


def is_name(text: str) -> bool:
    """Whether C and C++ take it for the name of something."""
    return text.isascii() and text.isidentifier() and text not in KEYWORDS


def calls(text: str) -> list[tuple[str, str]]:
    """What stands before each parenthesis, members apart: a scope such as `std::`, and a name."""
    return [pair for pair in _CALL.findall(text) if pair[1]]


def with_global_calls(text: str, names: Container[str]) -> str:
    """The text with `::` before each call of these names that has no scope."""
    return _CALL.sub(lambda call: "::" * (call[2] in names and not call[1]) + call[0], text)


def tokens(text: str) -> list[str]:
    """The tokens, without comments."""
    return list(filter(None, _VISIBLE.findall(text)))


def uncommented(text: str) -> str:
    """The text with a space for each comment."""
    return _WITHOUT_CODE.sub(lambda match: " " if match[0][0] == "/" else match[0], text)


def uses(text: str) -> tuple[str, ...]:
    """The identifiers with our prefix, in order of first appearance."""
    return tuple(dict.fromkeys(OURS.findall(_WITHOUT_CODE.sub(" ", text))))


def rename(text: str, new_names: Mapping[str, str]) -> str:
    """The text with some identifiers replaced, but not in comments or strings."""
    return _renamer(tuple(new_names)).sub(lambda match: new_names.get(match[0], match[0]), text)


@cache
def _renamer(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"{_COMMENT}|{_STRING}|\b(?:{'|'.join(names)})\b", re.DOTALL)


def switched(text: str, macros: Mapping[str, bool]) -> str:
    """Keeps one arm of each `#if MACRO` that tests one of these, and has no directive inside."""

    def arm(found: re.Match[str]) -> str:
        macro, then, otherwise = found.groups("")
        if macro not in macros:
            return found[0]
        return then if macros[macro] else otherwise

    return _SWITCH.sub(arm, text)


def imbalance(text: str) -> str | None:
    """Why the text would swallow what follows it in a header, if it would."""
    wanted = []
    for token in _BRACKET.findall(_WITHOUT_CODE.sub(" ", text)):
        if token in {"/*", '"'}:
            return f"'{token}' is never closed"
        if token in _CLOSERS:
            wanted.append(_CLOSERS[token])
        elif token in _CLOSERS.values() and (not wanted or wanted.pop() != token):
            return f"'{token}' closes nothing"
    return f"'{wanted[-1]}' is missing" if wanted else None


@dataclass(frozen=True)
class Definition:
    """A function, macro, type or table, or one `#if` block of them, with its comment."""

    names: tuple[str, ...]
    text: str
    line: int


class _Splitter:
    """Follows brackets and conditionals, and notes each name that is defined outside them."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.statement: list[str] = []  # its tokens outside brackets
        self.previous = ""
        self.depth = 0
        self.conditionals = 0
        self.in_pointer = False

    def directive(self, word: str, name: str) -> None:
        self.conditionals += word.startswith("if") - (word == "endif")
        if word == "define":
            self.names.append(name)

    def token(self, token: str) -> None:
        top = self.depth == 0
        ends_name = token in {"(", "[", "=", ";"}
        ends_name |= token in {",", "__attribute__"} and "typedef" in self.statement
        declares = top and ends_name and "=" not in self.statement
        if declares and self.previous.isidentifier() and not self.previous.startswith("__"):
            self.names.append(self.previous)
        if self.depth == 1 and "=" not in self.statement and self.statement.count("(") == 1:
            self._pointer(token)
        in_enum = self.depth == 1 and self.statement[-1] == "{" and "enum" in self.statement
        if in_enum and self.previous in {"{", ","} and token.isidentifier():
            self.names.append(token)
        if top:
            self.statement.append(token)
        self.depth += (token in _CLOSERS) - (token in _CLOSERS.values())
        ends_block = token == "}" and self.statement[-2:] in (["(", "{"], ['"C"', "{"])
        if self.depth == 0 and (token == ";" or ends_block):
            self.statement = []
        self.previous = token

    def _pointer(self, token: str) -> None:
        """In `type (*name)(...)` the name is inside the parentheses, and not before them."""
        if (self.previous, token) == ("(", "*") and self.statement[-1] == "(":
            self.in_pointer = True
            if self.names[-1:] == self.statement[-2:-1]:
                self.names.pop()
        elif self.in_pointer and is_name(token):
            self.in_pointer = False
            self.names.append(token)

    @property
    def at_rest(self) -> bool:
        return not self.statement and not self.conditionals


def definitions(text: str, file: str) -> Iterator[Definition]:
    """Splits a file. Its `#include` lines are left out, since the headers bring their own."""
    splitter = _Splitter()
    start = at = 0
    while match := _TOKEN.search(text, at):
        at = match.end()
        if match.lastgroup == "comment":
            continue
        if match[0] == "#" and (directive := _DIRECTIVE.match(text, match.start())):
            at = directive.end()
            splitter.directive(directive[1], directive[2])
        else:
            splitter.token(match[0])
        if splitter.at_rest:
            if trailing := re.match(r"[ \t]*(/\*[^\n]*\*/|//[^\n]*)", text[at : at + 200]):
                at += trailing.end()
            if splitter.names:
                line = text.count("\n", 0, at - len(text[start:at].lstrip())) + 1
                yield Definition(tuple(dict.fromkeys(splitter.names)), text[start:at].strip(), line)
            start, splitter.names = at, []
    if not splitter.at_rest:
        line = text.count("\n", 0, len(text) - len(text[start:].lstrip())) + 1
        raise BadInputError("this definition is never closed", Location(file, line))
