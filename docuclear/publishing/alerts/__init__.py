"""Feeds and digests: telling people what changed, once."""
