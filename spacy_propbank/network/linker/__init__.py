"""Predicates, their rolesets, and the nodes that are their arguments."""
