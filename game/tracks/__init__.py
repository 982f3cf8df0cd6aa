"""The maps that the menus offer, and noticing when one is saved."""
