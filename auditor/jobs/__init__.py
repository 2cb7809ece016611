"""Work in the background. huey carries a job's number to a worker; the `jobs` table is the truth."""
