"""Staff accounts, their sessions and keys, and the throttle on guessing a password."""

import hashlib
import secrets
import threading
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Literal

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from sqlmodel import Session, col, delete, select

from auditor.errors import RequestError
from auditor.store import Store
from auditor.store.tables.desk import AccountRow, AttemptRow, PassRow

PassKind = Literal["session", "key"]

LIFETIMES: dict[PassKind, timedelta] = {"session": timedelta(days=7), "key": timedelta(days=365)}
SHORTEST_PASSWORD, LONGEST_PASSWORD, LONGEST_NAME = 10, 200, 60
THROTTLE_WINDOW = timedelta(minutes=15)
# Few tries from one place; many more in all, or a stranger could lock a referee out with five guesses.
TRIES_AT_ONE_NAME, TRIES_FROM_ONE_PLACE, TRIES_FROM_ANYWHERE = 5, 20, 50

_hasher = PasswordHasher()
_hashing = threading.Semaphore(2)  # each hash takes 64 MB


class ThrottledError(RequestError):
    """Too many wrong passwords."""


def account_names(store: Store) -> list[str]:
    with store.session(writing=False) as session:
        return list(session.exec(select(AccountRow.name).order_by(col(AccountRow.login))))


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise RequestError(f"A name must have from 1 to {LONGEST_NAME} ordinary characters. Choose another.")
    return name


def add_account(store: Store, name: str, password: str) -> None:
    row = AccountRow(login=_login(name), name=checked_name(name), password_hash=_hashed(password))
    with store.session(writing=True) as session:
        if session.get(AccountRow, row.login):
            raise RequestError(f"There is already an account called {row.name}. Choose another name.")
        session.add(row)


def set_password(store: Store, name: str, password: str) -> None:
    """Ends the account's sessions and its key."""
    hashed = _hashed(password)
    with store.session(writing=True) as session:
        _account(session, name).password_hash = hashed
        session.exec(delete(PassRow).where(col(PassRow.login) == _login(name)))
        session.exec(delete(AttemptRow).where(col(AttemptRow.login) == _login(name)))


def remove_account(store: Store, name: str) -> None:
    with store.session(writing=True) as session:
        session.delete(_account(session, name))


def password_fits(store: Store, name: str, password: str, client: str) -> bool:
    login = _login(name)[:LONGEST_NAME]
    with store.session(writing=True) as session:
        _count_attempt(session, login, client)  # before the slow hash, so that tries made at once all count
        account = session.get(AccountRow, login)
    try:
        with _hashing:
            # An unknown name takes as long as a known one.
            _hasher.verify(account.password_hash if account else _decoy(), password[: LONGEST_PASSWORD + 1])
    except (VerificationError, InvalidHashError):
        return False
    with store.session(writing=True) as session:
        session.exec(delete(AttemptRow).where(col(AttemptRow.login) == login, col(AttemptRow.client) == client))
    return True


def issue_pass(store: Store, name: str, kind: PassKind) -> str:
    """A new key takes the old one's place."""
    secret, now = secrets.token_urlsafe(32), datetime.now(UTC)
    with store.session(writing=True) as session:
        login = _account(session, name).login
        session.exec(delete(PassRow).where(col(PassRow.expires_at) <= now))
        if kind == "key":
            session.exec(delete(PassRow).where(col(PassRow.login) == login, col(PassRow.kind) == kind))
        session.add(PassRow(hash=_digest(secret), login=login, kind=kind, expires_at=now + LIFETIMES[kind]))
    return secret


def holder_of(store: Store, secret: str, kind: PassKind) -> str | None:
    valid = (PassRow.hash == _digest(secret), PassRow.kind == kind, PassRow.expires_at > datetime.now(UTC))
    with store.session(writing=False) as session:
        return session.exec(select(AccountRow.name).join(PassRow).where(*valid)).first()


def end_pass(store: Store, secret: str) -> None:
    with store.session(writing=True) as session:
        session.exec(delete(PassRow).where(col(PassRow.hash) == _digest(secret)))


def _count_attempt(session: Session, login: str, client: str) -> None:
    now = datetime.now(UTC)
    session.exec(delete(AttemptRow).where(col(AttemptRow.made_at) < now - THROTTLE_WINDOW))
    at_name = session.exec(select(AttemptRow.client).where(AttemptRow.login == login)).all()
    from_place = session.exec(select(AttemptRow.id).where(AttemptRow.client == client)).all()
    if (
        at_name.count(client) >= TRIES_AT_ONE_NAME
        or len(from_place) >= TRIES_FROM_ONE_PLACE
        or len(at_name) >= TRIES_FROM_ANYWHERE
    ):
        raise ThrottledError(f"Too many wrong passwords. Wait {THROTTLE_WINDOW.seconds // 60} minutes, then try again.")
    session.add(AttemptRow(login=login, client=client, made_at=now))


def _account(session: Session, name: str) -> AccountRow:
    account = session.get(AccountRow, _login(name))
    if account is None:
        raise RequestError(f"There is no account called {name}. See them all with: auditor account list")
    return account


def _hashed(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise RequestError(
            f"A password must have from {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters. A few words will do."
        )
    with _hashing:
        return _hasher.hash(password)


@cache
def _decoy() -> str:
    return _hasher.hash(secrets.token_urlsafe())


def _login(name: str) -> str:
    return " ".join(name.split()).casefold()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
