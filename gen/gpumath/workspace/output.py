"""Replaces the generated output. Its manifest tells our files from the user's."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from gpumath.base import banners, paths
from gpumath.base.banners import BANNER
from gpumath.base.errors import BadInputError
from gpumath.base.files import read_if_there, staged_name, write_files
from gpumath.docs import pages
from gpumath.evidence import store
from gpumath.headers import tree
from gpumath.headers.emitters import python
from gpumath.model.identity import Identity

MANIFEST = "gpumath-manifest.txt"
_HEAD = f"# {BANNER}. These are its files, which it removes once they are not needed."
_RELEASED_HEAD = f"# {BANNER}. It removes these files"  # that manifest had no _END
_OPTIONS = "# Options: "
_END = "# End"
FOLDERS = (tree.FOLDER, pages.FOLDER, python.FOLDER)


@dataclass(frozen=True)
class Changes:
    """Paths below the output folder."""

    written: tuple[str, ...]
    removed: tuple[str, ...]


def with_manifest(files: Mapping[str, str], options: Mapping[str, object]) -> dict[str, str]:
    """Adds the list of the files, by which a later run knows what it may remove."""
    lines = [_HEAD, *[_OPTIONS + json.dumps(options)] * bool(options), *sorted(files), _END]
    return {**files, MANIFEST: "".join(f"{line}\n" for line in lines)}


def earlier_options(out: Path) -> dict[str, Any]:
    """Those that the manifest in `out` was made with."""
    for line in (read_if_there(out / MANIFEST) or "").splitlines():
        if line.startswith(_OPTIONS):
            with suppress(ValueError, TypeError):
                return dict(json.loads(line.removeprefix(_OPTIONS)))
    return {}


def on_disk(out: Path, folder: str, pattern: str = "[!.]*") -> list[str]:
    """The files below one of the output's folders, but for what Python has made of its modules."""
    found = (p for p in (out / folder).rglob(pattern) if p.is_file() and p.suffix != ".pyc")
    return sorted(path.relative_to(out).as_posix() for path in found)


def has_banner(path: Path) -> bool:
    """Whether it is a file that says that we wrote it."""
    return banners.has_banner(read_if_there(path) or "")


def written_earlier(out: Path) -> set[str]:
    """The files of the manifest in `out`, and if that is damaged also those with our banner."""
    text = read_if_there(out / MANIFEST)
    lines = (text or "").splitlines()
    names = {
        str(name)
        for name in map(PurePosixPath, lines)
        if ".." not in name.parts and any(map(name.is_relative_to, FOLDERS))
    }
    is_released = (
        bool(text and text.startswith(_RELEASED_HEAD))
        and f"{tree.FOLDER}/{Identity().umbrella}" in names
    )
    if text is not None and _END not in lines and not is_released:
        names |= {name for own in FOLDERS for name in on_disk(out, own) if has_banner(out / name)}
    return names


def _clear_staged(out: Path, ours: Iterable[str]) -> None:
    """Removes what a run was writing when it was killed."""
    places = {(out / name).with_name(staged_name(PurePosixPath(name).name)) for name in ours}
    for folder in FOLDERS:
        found = (out / name for name in on_disk(out, folder, staged_name("*")))
        places.update(path for path in found if has_banner(path) or not path.stat().st_size)
    places.update(out / name for name in on_disk(out, store.FOLDER, staged_name("*.json")))
    for path in filter(Path.is_file, places):
        path.unlink()


def replace_output(out: Path, files: Mapping[str, str]) -> Changes:
    """Makes `files` the generated output. The caller holds the lock."""
    removed = tuple(
        sorted(name for name in written_earlier(out) - files.keys() if (out / name).is_file())
    )
    for name in (*files, *removed):
        text = read_if_there(out / name) or ""
        is_ours = name == MANIFEST and files[MANIFEST].startswith(text)
        if text.strip() and not banners.has_banner(text) and not is_ours:
            fate = "overwritten" if name in files else "removed"
            raise BadInputError(
                f"{paths.shown(out / name)} is not gpumath's, and would be {fate}; "
                "move it, or choose another --out"
            )
    _clear_staged(out, {*files, *removed})
    return Changes(write_files(out, files, removed), removed)
