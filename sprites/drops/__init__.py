"""What dropped weapons leave on the road, and on the cars."""
