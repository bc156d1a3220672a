"""Making a Dagster instance forget a customer. Only one from before opaque partition keys ever knew its orgId."""
