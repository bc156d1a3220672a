"""Orchestration and the command line. Domain logic lives in `docuclear`."""
