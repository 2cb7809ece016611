"""`auditor settings`: where the settings file is, and whether it is sound."""

from typing import Annotated

import typer

from auditor.cli import options
from auditor.cli.reading import site_for
from auditor.reporting.plain import count, one_line


def settings(
    data: options.Data = None,
    init: Annotated[bool, typer.Option("--init", help="Write a commented example to start from.")] = False,
) -> None:
    """Show where the settings file is, and check it."""
    from auditor.settings import FILE_NAME, data_folder, load_settings, write_example

    folder = data_folder(data)
    path = folder / FILE_NAME
    if init:
        write_example(folder)
        typer.echo(f"Wrote {path}\nOpen it in a text editor, and take the # off the lines that you need.")
        return
    if not path.exists():
        typer.echo(f"There is no {path}, so the defaults apply.\nTo start one, add --init to this command.")
        return
    loaded = load_settings(folder)
    lines = [f"{path} is in order."]
    for host in (None, *loaded.sites):
        site, name = site_for(loaded, host, staff=None, dice_bots=None), host or "Every forum"
        held = {"staff account": site.staff, "pin": site.pins, "technique": site.techniques, "sheet": site.sheets}
        lines.append(one_line(f"{name}: {', '.join(count(len(items), noun) for noun, items in held.items())}"))
    typer.echo("\n".join(lines))
