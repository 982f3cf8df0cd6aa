"""Drivers: state in, controls out."""
