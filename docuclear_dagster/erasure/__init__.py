"""Erasing a customer from a Dagster instance. Only one that release 0.1.0 wrote to ever held an orgId."""
