"""Layer 10. The use cases: one typed function for each thing that a person can ask or do.

- A use case returns records, raises a `DocuClearError`, and prints nothing. A warning is part of its result.
- One that works on a home takes the `Home` first.
- One that writes takes `actor`, the name that the decision log and a customer's chain record.
- One that starts a run takes an `Orchestrator`, and an `Observer` for its progress.

A module imports heavy libraries inside the functions that need them, so that a short command starts quickly.
"""
