"""People's own Python drivers in a race. `ai.bot` is the interface that they are written to."""
