"""`auditor mail`: trying the mail settings, and the digests that wait to be sent."""

from typing import Annotated

import typer

from auditor.cli import options
from auditor.cli.opening import workspace_in
from auditor.cli.output import show, tell
from auditor.reporting.plain import count, moment

app = options.group("Test the mail settings, and see or send the digests that wait.")

STILL_WAITING = 1


@app.command("test")
def send_trial(
    address: Annotated[
        str | None,
        typer.Argument(metavar="[ADDRESS]", help="A mail address or a channel's name. Left out: the sender."),
    ] = None,
    data: options.Data = None,
) -> None:
    """Send a test message, to check the settings."""
    from auditor.delivery.trial import send_test
    from auditor.settings import data_folder, load_settings

    recipient = send_test(load_settings(data_folder(data)), address)
    typer.echo(f"A test message for {recipient} was accepted. Check that it arrives, and not among the spam.")


@app.command()
def outbox(data: options.Data = None) -> None:
    """List the digests that wait to be sent, and why."""
    from auditor.delivery.outbox import pending
    from auditor.reporting.screen import indented, text

    with workspace_in(data) as workspace:
        waiting = [one.digest for one in pending(workspace.store)]
    for one in waiting:
        heading = text(f"Digest {one.number}, for {one.overseer}, written {moment(one.at)}", "bold")
        show(heading, indented(text(one.subject)), indented(text(one.delivery)), "")
    typer.echo("To try again now, run: auditor mail send" if waiting else "The outbox is empty.")


@app.command()
def send(data: options.Data = None) -> None:
    """Try now to send every digest that waits."""
    from auditor.delivery import send_waiting

    with workspace_in(data) as workspace:
        delivery = send_waiting(workspace)
    typer.echo(f"Sent {count(delivery.sent, 'digest')}. Still in the outbox: {delivery.waiting}.")
    for problem in delivery.problems:
        tell(problem)
    raise typer.Exit(STILL_WAITING if delivery.waiting or delivery.problems else 0)


@app.command()
def drop(
    number: Annotated[int, typer.Argument(metavar="DIGEST", help="Its number in 'auditor mail outbox'.")],
    data: options.Data = None,
) -> None:
    """Take a digest out of the outbox, such as one for a mistyped address."""
    from auditor.delivery.outbox import drop as take_out

    with workspace_in(data) as workspace:
        take_out(workspace.store, number)
    typer.echo(f"Digest {number} will not be sent. Its open findings will be in its overseer's next digest.")
