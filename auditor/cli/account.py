"""`auditor account`: who may sign in to the desk."""

import sys
from typing import Annotated

import typer

from auditor.cli import options
from auditor.cli.opening import store_in

app = options.group("Add, list or remove the desk's staff accounts. Once there is one, everyone must sign in.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The name that they sign in with, and rule under.")]


@app.command()
def add(name: Name, data: options.Data = None) -> None:
    """Add an account. The password is asked for, or read from standard input."""
    from auditor.web.accounts import add_account, checked_name

    name = checked_name(name)
    with store_in(data) as store:
        add_account(store, name, _new_password())
    typer.echo(f"{name} can now sign in to the desk.")


@app.command("list")
def list_accounts(data: options.Data = None) -> None:
    """List the accounts."""
    from auditor.web.accounts import account_names

    with store_in(data) as store:
        typer.echo("\n".join(account_names(store)) or "There are none, so the desk answers only on this computer.")


@app.command()
def password(name: Name, data: options.Data = None) -> None:
    """Set a new password, which signs the account out everywhere."""
    from auditor.web.accounts import set_password

    with store_in(data) as store:
        set_password(store, name, _new_password())
    typer.echo("The password is changed.")


@app.command()
def remove(name: Name, data: options.Data = None) -> None:
    """Remove an account. Its rulings stay on the record."""
    from auditor.web.accounts import remove_account

    with store_in(data) as store:
        remove_account(store, name)
    typer.echo("The account is removed.")


def _new_password() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(typer.prompt("Password", hide_input=True, confirmation_prompt=True))
