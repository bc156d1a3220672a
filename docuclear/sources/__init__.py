"""Getting at sources: adding, fetching and checking them."""
