"""The tabletop rules as plain Python and data tables."""
