"""A page for a bug report: its structure, classes and dice, without its names, prose, addresses or scripts."""

from auditor.sources.anonymise.pages import anonymise

__all__ = ["anonymise"]
