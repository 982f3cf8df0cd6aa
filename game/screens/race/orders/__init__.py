"""Playing a race by orders. `Ordering` lies over the racing or the watching screen."""
