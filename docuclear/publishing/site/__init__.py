"""The report: a static site of every change, which needs no server and no network."""
