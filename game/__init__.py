"""What a person touches: commands, screens, input and sound."""
