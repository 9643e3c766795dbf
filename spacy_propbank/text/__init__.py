"""Where the sentences of typed text start, and which of its words only lay it out."""
