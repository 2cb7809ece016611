"""Watches, and the scans that read them."""
