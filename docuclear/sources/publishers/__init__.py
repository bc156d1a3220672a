"""What is particular to each publisher: its addresses, its list of versions, and its lists of documents."""
