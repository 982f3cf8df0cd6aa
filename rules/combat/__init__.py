"""Gunfire: who may fire what at whom, and the roll to hit."""
