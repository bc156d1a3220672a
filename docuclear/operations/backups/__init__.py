"""Backups of a home in a folder or a bucket, and restoring from them."""
