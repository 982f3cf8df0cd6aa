"""What `hairpin bench` measures. None of it needs a display."""
