"""How large an image can be."""

import os

MAX_IMAGE_SIDE = 8192


def too_large(path: str) -> ValueError:
    return ValueError(f"{os.path.basename(path)} is too large. An image can be {MAX_IMAGE_SIDE} pixels a side at most.")
