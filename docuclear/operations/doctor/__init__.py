"""Checks a home's stores against each other, and rebuilds what can be derived.

`stores` lists the checks, each of which yields `Fault`s. `examination` runs them, and makes the repairs.
"""
