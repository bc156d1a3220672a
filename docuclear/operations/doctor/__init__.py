"""Checks a home's stores against each other, and rebuilds what can be derived."""
