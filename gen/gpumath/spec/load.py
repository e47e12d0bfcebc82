"""Loads the built-in specs and the user's, and merges them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path

from gpumath.base import ctext, paths
from gpumath.base.errors import BadInputError
from gpumath.model.conditions import feature_macro
from gpumath.model.functions import Family, Specs
from gpumath.model.identity import Identity
from gpumath.model.library import baseline_uses
from gpumath.model.vendors import VendorNames
from gpumath.spec import linking
from gpumath.spec.data import data_files, load_catalog
from gpumath.spec.family import SpecFile
from gpumath.spec.likeness import Entries
from gpumath.spec.reach import Reach, mentions
from gpumath.spec.vendor_names import read_vendor_names

PROJECT_FILES = ("gpumath.yaml", "gpumath.yml")


def _yaml_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in (folder.iterdir() if folder.is_dir() else ())
        if path.suffix.lower() in {".yaml", ".yml"}
        and path.name not in PROJECT_FILES
        and not path.name.startswith(".")
    )


def _spec_files(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise BadInputError(f"the specs folder '{folder}' is not a folder")
    if not _yaml_files(folder) and not _yaml_files(folder / "sdks") and not data_files(folder):
        raise BadInputError(f"the specs folder '{folder}' holds no .yaml file")
    return _yaml_files(folder)


def _read_from(family: Family) -> Iterator[Path]:
    yield from (f.meaning.model.file for f in family.functions if f.meaning and f.meaning.model)
    yield from (own.path for own in family.syntheses)


class _BuiltIn:
    """The specs that come with gpumath, under the SDK profiles and the data of a project."""

    def __init__(
        self, folder: Path, profiles: Sequence[Path] = (), data: Sequence[Path] = ()
    ) -> None:
        self.catalog, self.entries = load_catalog(folder, profiles, data), Entries()
        self.files = [
            SpecFile(p, "specs/", self.catalog, self.entries) for p in _spec_files(folder)
        ]
        self.read = [
            folder,
            *folder.glob("data/*"),
            *folder.glob("*/*.hpp"),
            *folder.glob("sdks/*"),
            folder / "sdks",
            *profiles,
            *(path for own in data for path in (own / "data", *data_files(own))),
        ]
        names = folder / "data" / "cuda_names.yaml"
        self.vendor_names = cache(partial(read_vendor_names, names, self.catalog))

    @cached_property
    def families(self) -> list[Family]:
        return [file.family() for file in self.files]

    def needed(self, patterns: Iterable[str], users: Sequence[Family]) -> list[Family]:
        """With what the patterns pick and the user's code mentions, and all that this uses."""
        setup = (paths.TEMPLATES / "headers" / "setup.j2").read_text(encoding="utf-8")
        in_setup = [*ctext.uses(setup), *(f"gm_{name}" for name in self.catalog.types)]
        in_setup += [feature_macro(own.name) for own in self.catalog.features]
        reach = Reach(self.files, in_setup)
        defined = (name for family in users for _, name, _ in linking.definitions(family))
        timed = baseline_uses(function for own in users for function in own.functions)
        reach.add([*reach.picked(patterns), *mentions(users), *defined, *timed])
        return [file.family(reach.parts) for file in self.files]


_built_in = cache(_BuiltIn)


def load_specs(
    folders: Sequence[Path] = (),
    wanted: Sequence[str] = (),
    built_in: Path | None = None,
    identity: Identity = Identity(),  # noqa: B008
) -> Specs:
    """The built-in specs, with those of `folders` added. These come first, so faults show soon.

    With `wanted`, names or globs without a prefix, built-ins that are not needed may be left out.
    """
    built_in = built_in or paths.SPECS
    own = [f for f in {f.resolve(): f for f in folders}.values() if f.resolve() != built_in]
    profiles = [path for folder in own for path in _yaml_files(folder / "sdks")]
    data = [folder for folder in own if data_files(folder)]
    base = _BuiltIn(built_in, profiles, data) if profiles or data else _built_in(built_in)
    entries, files = base.entries.copy(), [path for folder in own for path in _spec_files(folder)]
    added = [SpecFile(path, "", base.catalog, entries, identity.include_dirs) for path in files]
    users = [file.family() for file in added]
    linking.refuse_duplicates(users)
    is_whole = identity.builtins and not wanted
    ours = base.families if is_whole else base.needed(wanted if identity.builtins else (), users)

    linked, notices = linking.link(ours, users, base.catalog, identity)
    families = linking.merged(linked)
    read = [*base.read, *own]
    read += [part.path for file in (*base.files, *added) for part in file.helpers]
    read += [path for file in (*base.files, *added) for path in (file.path, *file.home.files)]
    read += [path for family in families for path in _read_from(family)]
    names = base.vendor_names(is_whole and identity.builtins)
    if not identity.builtins:  # a project's own operations may still stand for C++'s operators
        names = VendorNames(operators=names.operators, through_float=names.through_float)
    return Specs(
        base.catalog, names, families, tuple(notices), tuple(dict.fromkeys(read)), identity
    )
