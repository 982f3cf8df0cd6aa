"""What the author meant: synonyms, solid tiles, and whatever looks ours but is ignored."""
