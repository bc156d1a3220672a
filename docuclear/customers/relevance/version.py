"""Raise this when a change could be rated differently. Every customer's changes are then rated again."""

RELEVANCE_VERSION = 7
