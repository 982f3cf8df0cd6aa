"""The driving school. A lesson is an ordinary race, begun part of the way round and judged."""
