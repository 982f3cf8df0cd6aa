"""The Tour: events that are written in TOML, judged with no screen, and won for medals."""
