"""Compiles the kernels. It runs when the package is built, and in a checkout when a kernel has changed.

`compiler` has Numba turn a kernel into LLVM IR, `wrapper` writes the IR that lets Python call it, and `targets` turns
both into a library for any system.
"""
