"""The referee's tools: readings, ledgers, turn order, findings and coverage. Knows no game."""
