"""A small trained model that gives a second opinion where the rules find no actor in a passage.

The rules know parties from word lists, and miss those of an unfamiliar field. A whole act makes up for that with its
definitions and its other provisions (`addressees/`), so the model serves only `find_obligations`. It can add an actor,
and never removes an obligation or an actor.

- `features` describes a sentence, and `model` weighs that description. `benchmarks/obligation_accuracy.py` trains it.
- `recovery` finds the actor in a sentence that the model takes to have one.
"""
