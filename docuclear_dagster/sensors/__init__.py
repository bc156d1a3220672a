"""Sensors compare stored state with what should be, and ask for runs."""
