"""The encoder, the SSN, the linker and the search. Knows torch, and not spaCy."""
