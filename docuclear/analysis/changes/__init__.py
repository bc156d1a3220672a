"""What differs between two versions of a document.

`compare` gives one change for each provision or record that differs. `notes` then describes each change to a text,
using `moves` (renumbering) and `callouts` (dates, amounts, modal verbs). `field_notes` does so for a field tracker.
"""
