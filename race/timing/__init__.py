"""Lap times, the running order, results and telemetry."""
