"""The game's nouns: data, with no rules."""
