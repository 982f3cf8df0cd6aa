"""A Grand Prix weekend with no screen: its sessions, its grid and its file."""
