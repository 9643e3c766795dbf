"""The spaCy side: the component, and its annotation on a Doc."""
