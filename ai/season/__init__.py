"""The managers of the AI's teams in a career."""
