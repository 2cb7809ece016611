"""The staff desk: the site that `auditor serve` runs."""
