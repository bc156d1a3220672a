"""Rule-based information extraction: the obligations, definitions and cross-references in a document tree.

Start at `extract.extract`, which calls the `finder` module of each of these:

- `obligations/`: who must, must not, may or should do what, on which conditions and by when.
- `definitions/`: the terms that the act defines. The other two use them to recognise actors and names of acts.
- `references/`: the provisions that the text cites, in the same act or in another.

`text/` is the text handling that they share, and `records` has their results. Results are archived, so any change to
them needs a new `version.EXTRACTOR_VERSION`. Homes then extract again from their archives.
"""
