"""Resolves `like`, by which an entry takes the keys of others and states only what differs."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gpumath.base.document import Value
from gpumath.base.errors import suggest

Fields = dict[str, tuple[Value, Value]]


def operation(fields: Mapping[str, Value]) -> str:
    """What an entry's functions are called apart from their types, here and in C++."""
    if "operation" in fields:
        return fields["operation"].text("'operation'")
    words = re.sub(r"\{\{.*?\}\}", "", fields["name"].text("'name'")).split("_")
    words += [fields["variant"].text("'variant'")] if "variant" in fields else []
    return "_".join(filter(None, words))


def _own(entry: Value) -> Fields:
    return {str(key.data): (key, value) for key, value in entry.pairs("a function")}


@dataclass
class Entries:
    """The entries of all spec files that have been opened, as `family.operation`."""

    known: dict[str, tuple[Value, Value | None]] = field(default_factory=dict)
    folders: dict[str, Path] = field(default_factory=dict)  # by the file of a value's place

    def copy(self) -> "Entries":
        """One that can be added to."""
        return Entries(dict(self.known), dict(self.folders))

    def add(self, family: str, folder: Path, entries: list[Value]) -> None:
        """The first entry of a name keeps it."""
        for entry in entries:
            self.folders[entry.where.file] = folder
            fields = {key: value for key, (_, value) in _own(entry).items()}
            for like in fields["like"].items("'like'") if "like" in fields else [None]:
                name = like.text("'like'").partition(".")[2] if like else ""
                name = operation(fields) if fields.keys() & {"name", "operation"} else name
                self.known.setdefault(f"{family}.{name}", (entry, like))

    def _merged(self, entry: Value, like: Value | None, path: tuple[Value, ...]) -> Fields:
        own = _own(entry)
        if like is None:
            return own
        name = like.text("'like'")
        if name not in self.known:
            raise like.error(f"unknown function '{name}' in 'like'{suggest(name, self.known)}")
        if like in path:
            raise like.error(f"'{name}' is like itself")
        taken = self._merged(*self.known[name], (*path, like))
        taken.pop("shortcuts", None)  # they hold for one formula
        merged = taken | own
        if "name" not in own and "name" in merged:  # a message about the function points here
            merged["name"] = (merged["name"][0], Value(merged["name"][1].data, like.where))
        return {k: pair for k, pair in merged.items() if k != "like" and pair[1].data != "~"}

    def expand(self, entry: Value) -> Iterator[Value]:
        """The entry, or one for each name under its `like`. The value `~` drops a key."""
        likes = _own(entry).get("like")
        for like in likes[1].items("'like'") if likes else [None]:
            yield Value(self._merged(entry, like, ()), entry.where)
