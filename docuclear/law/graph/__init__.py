"""The versioned SurrealDB graph of the law in force."""
