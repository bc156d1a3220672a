"""A fictional act and guidance page in two editions, and a loopback server that publishes them."""
