"""What changed between copies of a thread, and what one copy betrays. Pure: no clock, network or database."""

from auditor.evidence.absences import needs_second_fetch
from auditor.evidence.case import Rulebook
from auditor.evidence.copies import Copy
from auditor.evidence.weigh import add_evidence

__all__ = ["Copy", "Rulebook", "add_evidence", "needs_second_fetch"]
