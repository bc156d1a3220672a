"""Readers: each turns the bytes of one markup into the same document tree."""
