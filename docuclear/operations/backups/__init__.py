"""Backups of a home in a folder or a bucket, and restoring from them.

A *location* stores keys and bytes, and a `Repository` gives them their layout. A *snapshot* is one backup. It lists
*objects*, which are shared files stored once by their hash, and one *copy* of each customer's folder.
"""
