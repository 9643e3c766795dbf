"""What a sentence's tree and propositions mean, by rules of English grammar and without spaCy."""
