"""Keeping control: difficulty, the control table and the crash tables."""
