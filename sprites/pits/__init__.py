"""The pit lane's people, and the Safety Car."""
