"""Everything drawn: art, camera, track painter, effects and HUD."""
