"""Layer 1. What knows nothing of law: errors, time, names, files, and the Total.js and spreadsheet formats."""
