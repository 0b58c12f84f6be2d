"""Motion, collision and touches."""

# Kernels have the bits of these columns compiled in, so they must be declared before any others.
from tumble.physics import components as components
