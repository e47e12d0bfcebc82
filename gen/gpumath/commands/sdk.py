"""`sdk`."""

import json
import re
from typing import Any

import click

from gpumath.base.errors import BadInputError
from gpumath.commands.common import (
    json_option,
    open_project,
    specs_option,
)
from gpumath.docs.standings import spans
from gpumath.model.catalog import Catalog
from gpumath.toolchain import sdk
from gpumath.toolchain.installed import Installed


def _listing(catalog: Catalog) -> list[dict[str, Any]]:
    installed = Installed(catalog)
    rows: list[dict[str, Any]] = [
        {"sdk": c.sdk, "state": "installed", "compiler": c.label, "architectures": c.architectures}
        for c in installed.everything()
    ]
    have = {row["sdk"] for row in rows}
    for profile in catalog.profiles:
        if profile.name not in have:
            can_be_had = profile.install.can_unpack or profile.install.system
            state = "installable" if can_be_had else "profile only"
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
def command(action: str, names: tuple[str, ...], as_json: bool, **options: object) -> None:
    """List the SDKs, or install NAMES such as cuda-12.9 into the cache. `all` is all there are."""
    catalog = open_project(options).specs.catalog
    if bool(names) != (action == "install"):
        raise BadInputError("write 'gpumath sdk', or 'gpumath sdk install NAME...'")
    if names == ("all",):
        known = {row["sdk"] for row in _listing(catalog) if row["state"] == "installable"}
        names = tuple(p.name for p in catalog.profiles if p.name in known and p.install.can_unpack)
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
