"""Keys and pads in, actions and `Controls` out. Fed by events alone: nothing is polled."""
