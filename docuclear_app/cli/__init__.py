"""The `docuclear` command. Each command parses its arguments, calls `docuclear.api` and renders the result.

Typer needs every command at start-up, so each imports its use case inside its own function. An idle `sync` or an
`extract` then pays for no other command's libraries.
"""
