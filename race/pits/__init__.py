"""Pit stops in a real-time race: the boxes, the calls, the crews, and driving the lane."""
