"""Why something was not delivered."""

from typing import Literal

from auditor.errors import AuditorError

Reach = Literal["server", "recipient", "message"]


class DeliveryError(AuditorError):
    """`reach` is what else would fail alike. Trying a `lasting` one again is of no use until something is changed."""

    def __init__(self, message: str, reach: Reach, *, lasting: bool = False) -> None:
        super().__init__(message)
        self.reach, self.lasting = reach, lasting
