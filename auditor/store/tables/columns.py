"""What goes into a column, and what comes out."""

import re
from datetime import UTC, datetime

from sqlalchemy import DateTime, Dialect, String, TypeDecorator

LARGEST_NUMBER = 2**31 - 1  # that Postgres will compare with a row's


class Moment(TypeDecorator[datetime]):
    """Always in UTC. SQLite keeps no zone, and Postgres answers in the server's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class Words(TypeDecorator[str]):
    """Text from a forum, a file's name or a form."""

    impl = String
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and storable(value)


def storable(text: str) -> str:
    """Postgres refuses NUL, and neither database takes the lone surrogates of an undecodable file name."""
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)
