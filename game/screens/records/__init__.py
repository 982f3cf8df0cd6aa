"""The player's best laps and medals, on every map."""
