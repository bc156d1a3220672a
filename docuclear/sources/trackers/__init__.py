"""Field trackers: typed values that a page or feed states, declared in one YAML file."""
