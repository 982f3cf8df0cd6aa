"""What a person touches: commands, screens, input and sound."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# The sums are small, so BLAS's threads only spin, on cores that `sim --races` needs.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
