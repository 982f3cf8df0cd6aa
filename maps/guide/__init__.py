"""Puts the guide layer into an author's file, and leaves every other byte as it was."""
