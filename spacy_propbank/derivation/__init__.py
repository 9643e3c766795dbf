"""Left-corner derivations, written once for training and for search."""
