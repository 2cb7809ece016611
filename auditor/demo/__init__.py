"""Invented threads, and a forum on loopback that serves them to the demo and the tests."""
