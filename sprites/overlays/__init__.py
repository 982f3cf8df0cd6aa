"""What is drawn over the road to help a person: aids, gauges, arrows, labels and the ghost."""
