"""The stages that take a source from fetched bytes to customers. Each finds its work from stored state."""
