"""How each theme is painted: its ground, its sea and fields, and its props."""
