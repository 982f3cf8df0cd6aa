"""A career outside its rules: its file, and its rounds as races."""
