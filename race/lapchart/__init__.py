"""A race on the lap chart. Only `realtime` needs the physics."""
