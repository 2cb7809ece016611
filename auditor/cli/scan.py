"""`auditor scan`: one scan of every watch, for cron, systemd or Task Scheduler."""

from typing import Annotated

import typer

from auditor.cli import options
from auditor.cli.opening import workspace_in
from auditor.cli.output import EXIT_CODES, tell
from auditor.cli.reading import progress_bar
from auditor.errors import AuditorError
from auditor.reporting.plain import one_line


def scan(
    data: options.Data = None,
    delay: options.Delay = None,
    close: Annotated[bool, typer.Option("--close", help="Read only the closely watched fights that are due.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Exit with 3 if anything could not be read or sent.")
    ] = False,
) -> None:
    """Read every watch once, and send the digests.

    A scan that was cut off is resumed, and one that is under way is joined.

    Exit code: 0 the scan was done, with findings or without; 2 it was not.
    """
    from auditor.scanning.attending import attend
    from auditor.scanning.runs import start_close_look, start_scan
    from auditor.scanning.summary import summarise_run

    with workspace_in(data, delay) as workspace:
        number = start_close_look(workspace) if close else start_scan(workspace)
        if number is None:
            typer.echo("No closely watched fight is due.")
            return
        try:
            with progress_bar("Reading threads") as progress:
                run = attend(workspace, number, progress)
        except KeyboardInterrupt:
            raise AuditorError("Stopped before the end. Run the command again to resume this scan.") from None
        summary = summarise_run(workspace.store, run)
    typer.echo("\n".join(map(one_line, summary.lines)))
    for trouble in summary.troubles:
        tell(trouble)
    if run.error:
        raise AuditorError(f"The digests were not written, so the next scan will report these findings. {run.error}")
    if strict and summary.troubles:
        raise typer.Exit(EXIT_CODES["incomplete"])
