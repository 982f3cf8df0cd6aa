"""A race as television shows it, live or from a replay."""
