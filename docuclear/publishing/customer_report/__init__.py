"""A customer's own report: one HTML file, worked out from its folder and the rules of its latest run."""
