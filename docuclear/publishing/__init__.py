"""Layer 8. What people are given to read: the static report, alerts, customers' reports and audit bundles."""
