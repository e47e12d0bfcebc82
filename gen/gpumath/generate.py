"""From a project to the text of its output."""

from dataclasses import dataclass
from pathlib import Path

from gpumath import api, evidence, output, paths
from gpumath.docs import render_docs
from gpumath.headers import render_headers
from gpumath.load import load_specs
from gpumath.model import Specs
from gpumath.project import Project
from gpumath.render import with_prefix
from gpumath.resolve import Library, resolve


@dataclass(frozen=True)
class Workspace:
    """A project with its specs loaded and checked."""

    project: Project
    specs: Specs
    library: Library

    def files(self) -> dict[str, str]:
        """All that `generate` writes, by path below the output folder."""
        project = self.project
        target = self.specs.catalog.target(project.target) if project.target else None
        files = render_headers(self.library, target, project.single_header, project.overloads)
        targets = [target] if target else self.specs.catalog.targets
        files[api.FILE] = api.dump(api.of_targets(self.library, targets))
        files |= render_docs(self.library, evidence.read(project.out), project.single_header)
        return output.with_manifest(
            {n: with_prefix(text, project.prefix) for n, text in files.items()}
        )

    def generate(self) -> output.Changes:
        """Brings the output folder up to date."""
        files = self.files()
        with output.locked(self.project.out):
            return output.replace_output(self.project.out, files)

    def dependencies(self) -> list[Path]:
        """What a build system must watch. A folder stands for files that are added to it."""
        out = self.project.out
        folders = [folder for folder in (out / evidence.FOLDER, paths.EVIDENCE) if folder.is_dir()]
        code = [*Path(__file__).parent.rglob("*.py"), *paths.TEMPLATES.rglob("*.j2")]
        verifier = [path for path in paths.VERIFIER.rglob("*") if path.is_file()]
        return [
            *self.specs.files,
            *code,
            *verifier,
            *(path for folder in folders for path in (folder, *folder.glob("*.json"))),
            *(out / name for name in sorted(output.written_earlier(out))),
        ]


def open_workspace(project: Project) -> Workspace:
    """Raises BadInputError at the first fault in any spec."""
    specs = load_specs(project.specs)
    return Workspace(project, specs, resolve(specs, project.only, project.prefix))
