"""Rubber, smoke, spray and sparks: what shows the physics at work. All of it is in fixed pools."""
