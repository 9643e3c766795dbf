"""Searching trees by patterns in the language of Tregex (Levy and Andrew, 2006)."""
