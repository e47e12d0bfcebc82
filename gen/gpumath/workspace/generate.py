"""From a project to the text of its output."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from gpumath.base import paths
from gpumath.base.banners import stamped
from gpumath.base.errors import BadInputError
from gpumath.base.files import locked, write_files
from gpumath.base.parallel import beside
from gpumath.docs import api
from gpumath.docs.pages import render_docs
from gpumath.evidence import api_names, store, surveys
from gpumath.evidence.current import Current
from gpumath.evidence.store import Store
from gpumath.headers.emitters.interface import Shape
from gpumath.headers.setup import whole_setup
from gpumath.headers.tree import render_headers
from gpumath.model.functions import Specs
from gpumath.model.library import Library, readings
from gpumath.spec.load import load_specs
from gpumath.spec.resolve import resolve
from gpumath.workspace import output
from gpumath.workspace.project import Project, project_files, with_options
from gpumath.workspace.renaming import plain_words, refuse_taken_symbols, renamed

_SHAPE = ("prefix", "single_header", "overloads", "python", "target", "only")


@dataclass(frozen=True)
class Workspace:
    """A project with its specs loaded and checked. `library` has the functions to work on."""

    project: Project
    specs: Specs
    library: Library

    @cached_property
    def whole(self) -> Library:
        """All the specs, the built-in ones too, whatever the project generates of them."""
        if self.project.builtins and not self.library.is_part:
            return self.library
        return _open(replace(self.project, builtins=True, prefix=Project.prefix), ()).library

    @cached_property
    def store(self) -> Store:
        """The evidence of the output folder."""
        setup = whole_setup(self.specs.catalog, self.specs.identity)
        return Store(
            self.project.out, setup, lambda: (self.whole, open_workspace(self.project).library)
        )

    @property
    def shape(self) -> Shape:
        """That of the headers."""
        project = self.project
        target = self.specs.catalog.target(project.target) if project.target else None
        return Shape(target, project.single_header, project.overloads, project.has_python)

    @cached_property
    def evidence(self) -> Current:
        """As it was on the disk when first asked for."""
        return Current(self.library, self.store)

    def _code_files(self) -> dict[str, str]:
        """Those that no evidence bears on."""
        library, shape = self.library, self.shape
        targets = [shape.target] if shape.target else library.catalog.targets
        return render_headers(library, shape) | {
            api.FILE: api.dump(api.of_targets(library, targets))
        }

    def files(self) -> dict[str, str]:
        """All that `generate` writes, by path below the output folder."""
        project = self.project
        is_whole = project.builtins and not project.only
        names = api_names.recorded(project.out) if is_whole else None
        found = surveys.recorded(project.out, inherit=is_whole)
        with beside(self._code_files, len(self.library.functions)) as code_files:
            pages = render_docs(self.evidence, self.shape, names, found)
            files = code_files() | pages
        if project.prefix != Project.prefix:
            kept = plain_words(self.specs, lambda: load_specs(project.specs))
            files = renamed(files, self.library, kept)
        shape = {key: x for key in _SHAPE if (x := getattr(project, key)) != getattr(Project, key)}
        if project.only:  # however they were spelt
            shape["only"] = [
                function.symbol.removeprefix("gm_") for function in self.library.public()
            ]
        notice, files = project.notice, output.with_manifest(files, shape)
        return {name: stamped(name, text, notice) for name, text in files.items()}

    def generate(self) -> output.Changes:
        """Brings the output folder up to date."""
        out = self.project.out
        early = None if out.is_dir() else self.files()  # a fault should leave no empty folder
        with locked(out):  # so that the docs have all the evidence of a run beside this one
            changes = output.replace_output(out, early or self.files())
            return replace(changes, written=changes.written + write_files(out, self.store.upgrades))

    def refresh(self) -> None:
        """Shows new evidence. Without a project file, the output keeps the options that made it."""
        project, earlier = self.project, output.earlier_options(self.project.out)
        if earlier and not project_files():
            known = self.whole.functions
            earlier["only"] = [name for name in earlier.get("only", ()) if f"gm_{name}" in known]
            project = with_options(project, {key: earlier.get(key) for key in _SHAPE})
        open_workspace(project).generate()

    def dependencies(self) -> list[Path]:
        """What a build system must watch. A folder stands for files that are added to it."""
        out = self.project.out
        folders = [folder for folder in (out / store.FOLDER, paths.EVIDENCE) if folder.is_dir()]
        code = [*paths.PACKAGE.rglob("*.py"), *paths.TEMPLATES.rglob("*.j2")]
        verifier = [path for path in paths.VERIFIER.rglob("*") if path.is_file()]
        own = [path for path in (self.project.banner, self.project.templates) if path]
        return [
            *project_files(),
            *(path for each in own for path in (each, *each.rglob("*"))),
            *self.specs.files,
            *code,
            *verifier,
            *(path for folder in folders for path in (folder, *folder.rglob("*.json"))),
        ]

    def outputs(self) -> list[Path]:
        """The files that `generate` last wrote."""
        out = self.project.out
        return [out / name for name in sorted(output.written_earlier(out))]


def _open(project: Project, only: Sequence[str], timed: bool = False) -> Workspace:
    if wanted := [own for pattern in only for own in readings(pattern, project.prefix)]:
        with suppress(BadInputError):  # with all the specs, the message can suggest a name
            specs = load_specs(project.specs, wanted, identity=project.identity)
            return Workspace(project, specs, resolve(specs, only, timed))
    specs = load_specs(project.specs, identity=project.identity)
    return Workspace(project, specs, resolve(specs, only, timed))


def open_workspace(project: Project, only: Sequence[str] = (), timed: bool = False) -> Workspace:
    """Raises BadInputError at the first fault in any of the user's specs.

    `only` picks other functions to work on than those that the project generates. For `timed`,
    see `resolve`.
    """
    workspace = _open(project, only or project.only, timed)
    if not workspace.library.public():
        raise BadInputError("with 'builtins: false' there is no function to generate; name 'specs'")
    refuse_taken_symbols(workspace.library)
    return workspace
