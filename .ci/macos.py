"""python .ci/macos.py WHEEL: checks all that can be checked of the macOS libraries with no Mac."""

import hashlib
import re
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path


def inspect(library, *options):
    return subprocess.check_output(["llvm-objdump", *options, library], text=True)


def check_signature(library, headers):
    """Apple's processors run only signed code. An ad hoc signature is a hash of each page before it."""
    data = library.read_bytes()
    start = int(re.search(r"LC_CODE_SIGNATURE\s+cmdsize \d+\s+dataoff (\d+)", headers)[1])
    magic, _, _, slot, offset = struct.unpack_from(">5I", data, start)
    assert (magic, slot) == (0xFADE0CC0, 0), "the signature does not start with a code directory"
    directory = data[start + offset :]
    magic, _, _, flags, first, _, _, pages, limit, size, kind, _, page_bits = struct.unpack_from(">9I4B", directory)
    assert (magic, flags & 2, limit, size, kind) == (0xFADE0C02, 2, start, 32, 2), "not an ad hoc SHA-256 of it all"
    page = 1 << page_bits
    hashes = b"".join(hashlib.sha256(data[at : min(at + page, limit)]).digest() for at in range(0, limit, page))
    assert directory[first : first + pages * size] == hashes, "the signature does not match the file"


def check(library, processor, kernels):
    headers = inspect(library, "--macho", "--private-headers")
    assert re.search(rf"MH_MAGIC_64\s+{processor}\s.*DYLIB.*NOUNDEFS", headers), "not a whole library for its processor"
    assert re.search(r"platform macos\s+sdk \S+\s+minos 11\.0", headers), "not for macOS 11 and later"
    names = re.findall(r"LC_(ID|LOAD)_DYLIB\s+cmdsize \d+\s+name (\S+)", headers)
    assert names == [("ID", f"@rpath/{library.name}"), ("LOAD", "/usr/lib/libSystem.B.dylib")], names
    assert set(re.findall(r"_(tumble_\w+)", inspect(library, "--macho", "--exports-trie"))) == kernels
    imports = re.findall(r"^__DATA.* (\S+) +(\S+)$", inspect(library, "--macho", "--bind", "--lazy-bind"), re.MULTILINE)
    assert {source for source, _ in imports} == {"libSystem"}, imports
    if processor == "ARM64":
        check_signature(library, headers)
    print(f"{library.name}: {len(kernels)} kernels, and from libSystem {' '.join(name for _, name in imports)}")


with tempfile.TemporaryDirectory() as folder:
    zipfile.ZipFile(sys.argv[1]).extractall(folder)
    libraries = Path(folder, "tumble/kernels/lib")
    on_linux = set(re.findall(r"\btumble_\w+", inspect(libraries / "linux-x86_64.elf", "--dynamic-syms")))
    assert on_linux
    check(libraries / "darwin-arm64.dylib", "ARM64", on_linux)
    check(libraries / "darwin-x86_64.dylib", "X86_64", on_linux)
