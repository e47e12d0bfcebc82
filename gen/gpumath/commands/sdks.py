"""`sdk`, `probe`, `diff` and `coverage`."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from gpumath import api, coverage, diff, output, sdk
from gpumath.catalog import Catalog
from gpumath.commands.common import (
    PATH,
    common,
    finish,
    json_option,
    open_project,
    record_option,
    specs_option,
)
from gpumath.errors import BadInputError, MissingError
from gpumath.installed import Installed
from gpumath.probe import probe
from gpumath.profiles import dump_profile
from gpumath.progress import Progress
from gpumath.render import with_prefix
from gpumath.support import spans
from gpumath.targets import PLATFORMS
from gpumath.toolchains import Toolchain


def _listing(catalog: Catalog) -> list[dict[str, Any]]:
    installed = Installed(catalog)
    rows: list[dict[str, Any]] = [
        {"sdk": c.sdk, "state": "installed", "compiler": c.label, "architectures": c.architectures}
        for platform in PLATFORMS
        for c in installed.find(platform)
    ]
    have = {row["sdk"] for row in rows}
    for profile in catalog.profiles:
        if profile.name not in have:
            state = (
                "installable" if profile.install.conda or profile.install.system else "profile only"
            )
            rows.append(
                {
                    "sdk": profile.name,
                    "state": state,
                    "compiler": "",
                    "architectures": profile.architectures,
                }
            )
    return sorted(
        rows, key=lambda row: [int(x) if x.isdigit() else x for x in re.split(r"(\d+)", row["sdk"])]
    )


@click.command("sdk")
@click.argument("action", type=click.Choice(["list", "install"]), default="list")
@click.argument("names", nargs=-1)
@specs_option
@json_option
def sdk_command(action: str, names: tuple[str, ...], as_json: bool, **options: object) -> None:
    """List the SDKs, or install NAMES such as cuda-12.9 into the cache. `all` is all there are."""
    catalog = open_project(options).specs.catalog
    if bool(names) != (action == "install"):
        raise BadInputError("write 'gpumath sdk', or 'gpumath sdk install NAME...'")
    if names == ("all",):
        known = {row["sdk"] for row in _listing(catalog) if row["state"] == "installable"}
        names = tuple(p.name for p in catalog.profiles if p.name in known and p.install.conda)
    for name in names:
        catalog.sdk(name)  # a bad name should end the run before the work
    for name in names:
        click.echo(f"installing {name}", err=True)
        click.echo(f"{name} is in {sdk.install(catalog, name)}", err=True)
    rows = _listing(catalog)
    if as_json:
        click.echo(json.dumps({"ok": True, "sdks": rows}, indent=2))
        return
    for row in rows:
        architectures = spans(row["architectures"], row["architectures"])
        click.echo(
            f"{row['sdk']:10} {row['state']:13} {architectures:20} {row['compiler']}".rstrip()
        )


def _compiler(catalog: Catalog, name: str) -> Toolchain:
    """That of an SDK, or for `cuda` or `hip` the one on PATH."""
    platform = name if name in {"cuda", "hip"} else catalog.sdk(name)[0]
    found = (c for c in Installed(catalog).require(platform) if name in {platform, c.sdk})
    toolchain = next((own for own in found if not own.is_run_time), None)
    if toolchain is None:
        raise MissingError(f"no compiler of {name} was found", f"try 'gpumath sdk install {name}'")
    return toolchain


@click.command("probe")
@click.argument("name", default="cuda")
@specs_option
@click.option("--write", "folder", type=PATH, metavar="DIR", help="Write DIR/sdks/NAME.yaml.")
@json_option
def probe_command(name: str, folder: Path | None, as_json: bool, **options: object) -> None:
    """Find what the installed SDK NAME offers, and print its profile.

    NAME is such as cuda-13.2, or `cuda` or `hip` for the one on PATH. A folder of specs brings the
    profiles below it, so `--write specs` is all that a new SDK needs.
    """
    library = open_project(options).library
    toolchain = _compiler(library.catalog, name)
    profile = probe(library, toolchain, Progress())
    if folder:
        with output.locked(folder):
            output.write(folder, {f"sdks/{profile.name}.yaml": dump_profile(profile)})
        click.echo(f"wrote {folder / 'sdks' / profile.name}.yaml", err=True)
    if as_json:
        click.echo(json.dumps({"ok": True, **asdict(profile)}, indent=2))
    elif not folder:
        click.echo(dump_profile(profile), nl=False)


@click.command("diff")
@click.argument("old")
@click.argument("new")
@specs_option
@click.option("--markdown", is_flag=True, help="A table for a pull request.")
@json_option
def diff_command(old: str, new: str, markdown: bool, as_json: bool, **options: object) -> None:
    """Tell what changed from OLD to NEW: SDKs such as cuda-12.9, targets, or output folders."""

    def read(name: str) -> api.Api:
        if Path(name).exists() or not re.match("cuda-|hip-|host:", name):
            return api.read(Path(name))
        library = open_project(options).library
        if ":" in name:
            return api.of_targets(library, [library.catalog.target(name)])
        return api.of_sdk(library, name)

    before, after = read(old), read(new)
    if len(before.architectures) == len(after.architectures) == 1:  # two targets, whatever they are
        before = api.Api(after.architectures, before.functions)
    changes = diff.compare(before, after)
    if as_json:
        click.echo(json.dumps({"changes": list(map(asdict, changes))}, indent=2))
        return
    for line in (diff.as_markdown if markdown else diff.as_table)(changes):
        click.echo(line)
    if not changes:
        click.echo(f"Nothing changed from {old} to {new}.")


@click.command("coverage")
@click.argument("name", default="cuda")
@common
@record_option
def coverage_command(
    name: str, as_json: bool, depfile: Path | None, record: bool, **options: object
) -> None:
    """List each name in the math headers of the CUDA toolkit NAME, as covered or left out.

    A name that is neither is a finding.
    """
    if not name.startswith("cuda"):
        raise BadInputError(f"'{name}' is no CUDA toolkit; write cuda, or one such as cuda-13.2")
    workspace = open_project(options)
    library, project = workspace.library, workspace.project
    names = coverage.scan(_compiler(library.catalog, name))
    rows = coverage.rows(library.whole or library, names)
    covered, counted = coverage.share(rows)
    ok = all(row.status != coverage.MISSING for row in rows)
    if record:
        with output.locked(project.out):
            output.write(project.out, {coverage.FILE: coverage.dump(names)})
        workspace.refresh()
    if as_json:
        totals = {"ok": ok, "toolchain": names.toolchain, "covered": covered, "counted": counted}
        text = json.dumps(totals | {"names": list(map(asdict, rows))}, indent=2)
    else:
        text = "".join(f"{r.name:36} {r.status:9} {' '.join(r.ours) or r.reason}\n" for r in rows)
        text += f"{names.toolchain}: {covered} of {counted} names outside quad precision"
        text += f" are covered ({covered / max(counted, 1):.1%}), of {len(rows)} in all"
    click.echo(with_prefix(text, project.prefix))
    finish(workspace, ok, depfile)
