"""Recognition of actors: the parties, such as a provider or the Commission, that can bear an obligation.

- `recogniser` says which party a noun phrase names, and matches it to the act's defined terms.
- `noun_phrases` finds the head nouns for it, and `gazetteer` lists the countries and bodies that go by a proper name.
- `indirect` finds the actor where it is not the subject, as in "shall be approved by the Commission".
"""
