"""What is worth watching in a race: the director, highlights, the play head and the charts."""
