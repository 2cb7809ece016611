"""The tables. A change to one needs a migration in `migrations/versions`."""
