"""User folders, atomic writes, format versions and the file error."""
