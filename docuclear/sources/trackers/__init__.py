"""Field trackers: typed values that a page or feed states, declared in one YAML file.

`registry` finds the files, and `declaration` reads one into a schema. `records` then takes the values from a page,
with `pages`, `selectors` and `conversion`. `versions` makes the next version of them: `thresholds` says which values
count as changed, and `edits` keeps an edit to the file from reading as a change.
"""
