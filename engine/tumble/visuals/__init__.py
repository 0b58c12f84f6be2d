"""What to draw and hear, as plain data. Nothing here needs a display."""

# Declared first, so that the bits of the physics columns do not depend on the order of imports.
from tumble import physics as physics
