"""Extraction of obligations, prohibitions and permissions (deontic statements) from English text.

The modules, from the largest unit of text to the smallest:

- `finder` walks the outline, and joins each lead-in (the chapeau) to its list items to make whole sentences.
- `sentence_parser` turns those sentences into `Obligation` records, by way of the modules below.
- `clauses` finds each main clause that has a modal verb, and `subjects` finds where its subject starts.
- `predicates` reads the modality, the verb and the action.
- `qualifiers` reads the conditions, the exceptions and the deadline.
- `actors/` decides which party is bound.
- `addressees/` then finds, from the rest of the act, the party of each obligation that names none.
- `classifier/` does what it can of that for a passage that comes without its act.

Two forms have modules of their own: `conferred_powers` ("Power is delegated to …") and `exemptions`
("Subsection (1) does not apply if …").
"""

from docuclear.analysis.extraction.obligations.finder import find_obligations

__all__ = ["find_obligations"]
