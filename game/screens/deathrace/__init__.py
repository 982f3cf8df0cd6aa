"""The Death Race at the screen: setting up, the table, and the team builder."""
