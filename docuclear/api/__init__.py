"""Layer 10. The use cases."""
