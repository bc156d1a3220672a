"""Layer 9. Work on a whole home: the pipeline's stages, backups, `doctor`, provenance and table queries."""
