"""The data sets: fetching them, joining them, and storing them as .spacy files."""
