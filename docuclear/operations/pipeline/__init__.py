"""The stages that take a source from fetched bytes to customers. Each finds its work from stored state.

In order: `raw`, `extracted`, `timeline` and `graph` for each source, then `promotion`, `customers`, `alerts` and
`report`. `backlog` says what each has yet to do, and `stage_health` words that, and any failure, for people.
"""
