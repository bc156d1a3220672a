"""Resources carry configuration and hand back ordinary objects."""
