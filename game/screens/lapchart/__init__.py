"""The pit wall: a race played on the lap chart, and the laps and fights of it that are driven."""
