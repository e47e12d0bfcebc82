"""Compiles in parallel, and keeps each result under a hash of all that went into it."""

import hashlib
import os
import posixpath
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gpumath.base import includes, paths
from gpumath.base.errors import BadInputError
from gpumath.toolchain.process import cores, run

KEEP_SECONDS = 30 * 24 * 3600
INCLUDE_FOLDERS = ("include", "verify")

_SEARCH_VARIABLES = ("CPATH", "LIBRARY_PATH", "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS")


@dataclass(frozen=True)
class Step:
    """One call of a compiler. `inputs` are sources of the tree, or the results of other steps."""

    command: Sequence[str]
    inputs: Sequence[str]
    toolchain: str
    libraries: Sequence[str] = ()
    then: Sequence[Sequence[str]] = ()  # further commands, each on the result of the one before


@dataclass(frozen=True)
class Outcome:
    """`path` is None after a failure, which `log` explains."""

    path: Path | None
    log: str = ""


class Builder:
    """Builds from a tree of sources, whose relative paths are what compilers' messages show.

    Compilers also `search` some folders outside it, for a user's headers.
    """

    def __init__(
        self, folder: Path, sources: Mapping[str, str], search: Sequence[Path] = ()
    ) -> None:
        self._folder = folder
        self._search = [path.absolute() for path in search]
        self._sources = sources
        self._store = paths.cache() / "objects"
        self._includes = {name: includes.included(text) for name, text in sources.items()}
        self._digests = {
            n: hashlib.sha256(text.encode()).hexdigest() for n, text in sources.items()
        }
        try:
            self._store.mkdir(parents=True, exist_ok=True)
            for name, text in sources.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(text, encoding="utf-8")
        except OSError as error:
            cause = f"cannot write {error.filename}: {error.strerror}; set GPUMATH_CACHE or TMPDIR"
            raise BadInputError(cause) from None

    def _key(self, step: Step) -> str:
        reached, outside = list(step.inputs), []
        for name in reached:
            for included in self._includes.get(name, ()):
                places = (posixpath.dirname(name), *INCLUDE_FOLDERS)
                found = (posixpath.normpath(posixpath.join(place, included)) for place in places)
                path = next((path for path in found if path in self._sources), None)
                outside += [included] * (path is None)
                reached += [path] if path and path not in reached else []
        parts = [step.toolchain, *step.command, *step.libraries, *map(str, step.then)]
        parts += [os.environ.get(variable, "") for variable in _SEARCH_VARIABLES]
        parts += [self._digests.get(name, name) for name in reached]
        if theirs := includes.follow(outside, self._search):  # which may include ours in turn
            parts += [*theirs.values(), *map(str, theirs)]
            parts += [text for name, text in self._digests.items() if name.startswith("include/")]
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]

    def one(self, step: Step) -> Outcome:
        """Runs a step, unless its result is kept."""
        result = self._store / self._key(step)
        with suppress(FileNotFoundError):
            os.utime(result)
            return Outcome(result)
        with tempfile.TemporaryDirectory(dir=self._store) as scratch:
            new = Path(scratch, "result.out")  # MinGW would add .exe to a name without a dot
            folders = [f"-I{folder}" for folder in (*INCLUDE_FOLDERS, *self._search)]
            command = [*step.command, *folders, *step.inputs, "-o", str(new), *step.libraries]
            done = run(command, self._folder)
            for command in map(list, step.then):
                old, new = new, new.with_name(f"{new.name}_")
                done = done if done.returncode else run([*command, str(old), "-o", str(new)])
            if done.returncode:
                return Outcome(
                    None, done.stdout.strip() or f"{command[0]} ended with {done.returncode}"
                )
            new.touch()  # a syntax check writes nothing
            new.replace(result)
        return Outcome(result)

    def many(self, steps: Sequence[Step], tick: Callable[[], None]) -> list[Outcome]:
        """Runs steps on every core, and calls `tick` after each."""

        def one(step: Step) -> Outcome:
            outcome = self.one(step)
            tick()
            return outcome

        pool = ThreadPoolExecutor(cores())
        try:
            return list(pool.map(one, steps))
        finally:
            pool.shutdown(cancel_futures=True)

    def as_object(self, result: Path) -> str:
        """A name for a result by which every linker knows it for an object."""
        name = f"{result.name}.o"
        with suppress(FileExistsError):
            (self._folder / name).symlink_to(result)
        return name

    def result_of(self, name: str) -> Path:
        """The reverse of `as_object`. The result outlasts the builder."""
        return (self._folder / name).readlink()

    def forget_old(self) -> None:
        """Removes results that have long not been used."""
        for path in self._store.iterdir():
            with suppress(OSError):
                if path.stat().st_mtime < time.time() - KEEP_SECONDS:
                    path.unlink()


@contextmanager
def building(sources: Mapping[str, str], search: Sequence[Path] = ()) -> Iterator[Builder]:
    """A builder for `sources`, with the verifier's own under `verify/`."""
    files = (path for path in paths.VERIFIER.rglob("*") if path.is_file())
    own = {f"verify/{p.relative_to(paths.VERIFIER)}": p.read_text(encoding="utf-8") for p in files}
    with tempfile.TemporaryDirectory(prefix="gpumath-") as folder:
        builder = Builder(Path(folder), {**own, **sources}, search)
        yield builder
        builder.forget_old()
