"""What differs between two versions of a document. Pure logic."""
