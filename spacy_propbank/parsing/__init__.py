"""From words to trees and propositions, with neither torch nor spaCy."""
