"""The command line. Commands import what is slow only when they run, so that `--help` is quick."""

from auditor.cli.entry import main

__all__ = ["main"]
