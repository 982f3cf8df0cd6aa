"""Race control: the start, the flags, the Safety Car and the penalties."""
