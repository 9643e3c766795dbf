"""The Simple Synchrony Network, and the search over its derivations."""
