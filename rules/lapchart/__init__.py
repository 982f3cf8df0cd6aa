"""The lap chart: a race played a lap at a time, by rating and dice."""
