"""Making a Dagster instance forget a customer. Dagster has no call for most of this, so it works on the storage."""
