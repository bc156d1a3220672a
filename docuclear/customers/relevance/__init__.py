"""Whether a change in the law matters to a customer, and why. Start reading at `engine`."""
