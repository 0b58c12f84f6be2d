"""The mechanics that games share, one to a file, and the World that runs them."""

# Declared first, so that the bits of the physics columns do not depend on the order of imports.
from tumble import physics as physics
