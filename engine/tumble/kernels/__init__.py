"""Kernels: loops written in Python, and compiled when the package is built.

`signature` reads a kernel's annotations, and `loader` finds its machine code. `build/` makes that code, and is never
imported at run time.
"""

from tumble.kernels.decorators import by_address, helper, inlined, kernel
from tumble.kernels.signature import Array, Array2D

__all__ = ["Array", "Array2D", "by_address", "helper", "inlined", "kernel"]
