"""`python -m auditor`, for a machine where the `auditor` command is not on the PATH."""

from auditor.cli import main

raise SystemExit(main())
