"""Readers and writers of the field's files: bracketed trees, CoNLL columns, PropBank pointers."""
