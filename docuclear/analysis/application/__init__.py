"""From when an act's provisions apply, and to whom, as its own text says.

`finder` reads the statements, `governing` picks the one that holds for a provision, and `comparison` finds the starts
that an amendment moved. Only English is read.
"""
