"""A Grand Prix weekend in the window: practice, qualifying, the race and the podium."""
