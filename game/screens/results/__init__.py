"""What follows a race: the podium, the classification and the log of why."""
