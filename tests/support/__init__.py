"""What the tests share: ways to drive the product, sample documents, local servers and the markers."""
