"""Layer 7. Each customer's folder: its profile, its findings, and the hash chain over them."""
