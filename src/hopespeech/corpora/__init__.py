"""Public corpora: sources, hashes, splits and overlap removal."""
