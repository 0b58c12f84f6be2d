"""Turns LLVM IR into a library for any system, on any system: llvmlite makes the machine code, and Zig links it."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from llvmlite import binding as llvm


class Target(NamedTuple):
    triple: str
    cpu: str
    features: str = ""


# x86-64-v2 has an instruction for `floor`, and is the least that NumPy's own wheels run on.
TARGETS = {
    "linux-x86_64": Target("x86_64-unknown-linux-gnu", "x86-64-v2"),
    "linux-aarch64": Target("aarch64-unknown-linux-gnu", "generic"),
    "win32-x86_64": Target("x86_64-pc-windows-msvc", "x86-64-v2"),
    "darwin-x86_64": Target("x86_64-apple-macosx11.0", "x86-64-v2"),
    "darwin-arm64": Target("arm64-apple-macosx11.0", "apple-m1"),
    "emscripten-wasm32": Target("wasm32-unknown-emscripten", "generic", "+simd128"),
}
_MATHS = "acos asin atan atan2 ceil cos cosh exp exp2 floor fmod log log10 log2 pow sin sinh sqrt tan tanh trunc"
C_FUNCTIONS = ("memcpy", "memmove", "memset", "ldexp", *(name + f for name in _MATHS.split() for f in ("", "f")))
"""All that a library may import. It finds them in the C library that Python has loaded."""

# A float that no integer can hold becomes the least integer on x86, and the nearest on ARM and in WebAssembly.
_TO_INTEGER_AS_ON_X86 = """
define i64 @to_integer(double %number) alwaysinline {
  %size = call double @llvm.fabs.f64(double %number)
  %fits = fcmp olt double %size, 0x43E0000000000000 ; 2**63
  %whole = fptosi double %number to i64
  %result = select i1 %fits, i64 %whole, i64 -9223372036854775808
  ret i64 %result
}
"""
# LLVM would negate each comparison that goes into this, which costs a browser two instructions more for each.
_BOTH_IN_WEBASSEMBLY = """
define i1 @both(<2 x i1> %tests) alwaysinline {
  %lanes = sext <2 x i1> %tests to <2 x i64>
  %bits = call i32 @llvm.wasm.bitmask.v2i64(<2 x i64> %lanes)
  %result = icmp eq i32 %bits, 3
  ret i1 %result
}
"""


def _parse(text: str, machine: Any) -> Any:
    text = re.sub(r"^target (triple|datalayout) = .*", "", text, flags=re.MULTILINE)
    if not machine.triple.startswith("x86_64"):
        text, found = re.subn(r"fptosi (double \S+) to i64", r"call i64 @to_integer(\1)", text)
        text += _TO_INTEGER_AS_ON_X86 if found else ""
    if machine.triple.startswith("wasm32"):
        # It has no instruction to prefetch. A load that nothing waits for is the next best.
        text = re.sub(r"call void @llvm.prefetch.p0\(([^,]+),.*", r"load volatile i8, \1", text)
        text, found = re.subn(r"call i1 @llvm.vector.reduce.and.v2i1", "call i1 @both", text)
        text += _BOTH_IN_WEBASSEMBLY if found else ""
    return llvm.parse_assembly(
        f'target triple = "{machine.triple}"\ntarget datalayout = "{machine.target_data}"\n{text}'
    )


def compile_object(modules: Sequence[str], symbol: str, system: str) -> bytes:
    """An object file that exports only this symbol. Nothing here may reorder or fuse floating-point operations."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    triple, cpu, features = TARGETS[system]
    target = llvm.Target.from_triple(triple)
    machine = target.create_target_machine(cpu, features, opt=3, reloc="pic", codemodel="default")
    module, *others = (_parse(text, machine) for text in modules)
    for other in others:
        module.link_in(other)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    module.verify()

    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    imports = {value.name for value in (*module.functions, *module.global_variables) if value.is_declaration}
    if unknown := sorted(name for name in imports.difference(C_FUNCTIONS) if not name.startswith("llvm.")):
        raise ValueError(f"a kernel needs {', '.join(unknown)}, and may import only C_FUNCTIONS")
    return machine.emit_object(module)  # type: ignore[no-any-return]


def _zig(folder: Path, *arguments: str) -> None:
    caches = {"ZIG_GLOBAL_CACHE_DIR": os.fspath(folder), "ZIG_LOCAL_CACHE_DIR": os.fspath(folder)}
    subprocess.run([sys.executable, "-m", "ziglang", *arguments], cwd=folder, env=os.environ | caches, check=True)


def _link_for_windows(folder: Path, objects: list[str], symbols: Sequence[str], name: str) -> None:
    for library, functions in (("ucrtbase", C_FUNCTIONS), ("ntdll", ("__chkstk",))):
        (folder / f"{library}.def").write_text("\n".join((f"LIBRARY {library}.dll", "EXPORTS", *functions)))
        _zig(folder, "dlltool", "-m", "i386:x86-64", "-d", f"{library}.def", "-l", f"{library}.lib")
    # Code that uses floats refers to `_fltused`, which the C start-up files would define. Nothing reads it.
    options = ("/dll", "/noentry", "/nodefaultlib", "/brepro", f"/alternatename:_fltused={symbols[0]}")
    exports = (f"/export:{symbol}" for symbol in symbols)
    _zig(folder, "lld-link", *options, *exports, f"/out:{name}", *objects, "ucrtbase.lib", "ntdll.lib")


def link(objects: Sequence[bytes], symbols: Sequence[str], system: str, path: Path) -> None:
    """Calls the linkers directly, as `zig cc` would first spend a minute building a C library."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as temporary:
        folder, name, files = Path(temporary).resolve(), path.name, [f"{number}.o" for number in range(len(objects))]
        for file, code in zip(files, objects, strict=True):
            (folder / file).write_bytes(code)
        if system.startswith("linux"):
            _zig(folder, "ld.lld", "-shared", "-z", "noexecstack", "-z", "max-page-size=65536", "-o", name, *files)
        elif system.startswith("darwin"):
            target = f"{'aarch64' if system.endswith('arm64') else 'x86_64'}-macos.11.0"
            options = ["-dynamic", "-fno-compiler-rt", "-fno-ubsan-rt", "-fstrip", "-lc", "-target", target]
            _zig(folder, "build-lib", *options, "-install_name", f"@rpath/{name}", f"-femit-bin={name}", *files)
        elif system.startswith("emscripten"):
            options = ["-shared", "--experimental-pic", "--allow-undefined", "--import-memory"]
            _zig(folder, "wasm-ld", *options, "-o", name, *files)
        else:
            _link_for_windows(folder, files, symbols, name)
        # In one step, so that no other process finds half a library.
        (folder / name).replace(path)
