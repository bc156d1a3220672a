"""Decision rules: what a pack says, how a rule is evaluated, and which wording it rests on.

- Reading: `pack_files` finds the YAML packs (those that ship are in `packs/`), `pack_format` validates one, and
  `rulebook` combines them into the rules of `records`.
- Evaluating: `evaluation` runs a rule's `conditions` on a customer's `facts`.
- Keeping up with the law: a rule is *pinned* to a fingerprint of the `wording` that it cites. When that wording
  changes, `wording_history` finds the old and the new text, and `reviews` records that a person has checked the rule.
"""
