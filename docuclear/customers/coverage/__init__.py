"""What an assessment leaves out: regimes without rules, acts not loaded, duties that no rule covers, regimes to add."""
