"""What is wrong with a map, in words for its author."""
