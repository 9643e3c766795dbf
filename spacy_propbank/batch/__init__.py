"""Parsing many texts: from files to files, in one process, in several, or on a cluster."""
