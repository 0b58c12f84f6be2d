"""Packs files into one download, for window/web/page/archive.js.

It is a length, a list of paths and sizes in JSON, and the files, all in one zlib stream. A host may compress nothing,
and some unpack what looks like gzip on the way, so it is neither plain nor gzip.
"""

import hashlib
import json
import zlib
from collections.abc import Mapping
from pathlib import Path


def short_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def write_archive(folder: Path, stem: str, files: Mapping[str, bytes]) -> Path:
    """Its name has a hash of its contents, so that a browser's cache can never mix two versions of a game."""
    listing = json.dumps([(path, len(data)) for path, data in files.items()]).encode()
    packed = zlib.compress(b"".join([len(listing).to_bytes(4, "little"), listing, *files.values()]), 7)
    archive = folder / f"{stem}-{short_hash(packed)}.bin"
    archive.write_bytes(packed)
    return archive
