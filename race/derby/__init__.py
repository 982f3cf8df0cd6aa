"""A derby with no screen: `setup.line_up`, then `race.DerbyRace`."""
