"""The Tour's screens: its events, their part in a race, their results, and the liveries."""
