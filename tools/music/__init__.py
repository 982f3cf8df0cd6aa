"""The game's music: its scores, and the tools that check and render them."""
