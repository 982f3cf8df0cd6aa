"""Scripts that make the pictures and the music that the game ships."""
