"""Two to four people in one race, each with a part of the window."""
