"""Assets take resources, call the domain and report what it did."""
