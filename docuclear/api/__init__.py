"""Layer 10. The use cases: one typed function for each thing that a person can ask or do.

- A use case checks its input, returns records, raises a `DocuClearError`, and prints nothing. A warning is part of
  its result. It assumes no terminal and no current folder.
- One that works on a home takes the `Home` first.
- One that writes to a home takes the keyword `actor`, the name that the decision log and a customer's chain record.
  An export only saves an answer to the caller's own file, and takes none.
- One that starts a run takes an `Orchestrator`, and an `Observer` for its progress.

Import the module that you need: this one imports none of them, and each imports only what its subject needs, so
that a short command starts quickly. A module whose name starts with an underscore holds no use case.
"""
