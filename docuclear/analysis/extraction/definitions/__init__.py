"""Extraction of defined terms, such as "‘provider’ means …".

`finder` matches a quoted term and a defining verb in each line of the outline, and takes in the points below it.
"""
