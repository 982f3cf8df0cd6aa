"""A race with no screen: the tick, race control, frames and results."""
