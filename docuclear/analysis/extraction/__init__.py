"""What a document says: obligations, definitions and cross-references."""
