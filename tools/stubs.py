"""Writes the stub from which editors complete `entity.look.`: `python -m tools.stubs`.

It repeats the fields rather than import their classes, which lie above `core`.
"""

from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from tumble.core.kind import Kind
from tumble.levels.docstrings import field_docs, summary
from tumble.world.builtin import KINDS

STUB = Path(__file__).parents[1] / "engine" / "tumble" / "core" / "component_keys.pyi"
HEAD = """# Written by `python -m tools.stubs`.
# ruff: noqa: E501
# fmt: off
from typing import Any, Literal
"""


def annotation(hint: Any, real: bool = False) -> str:
    """What is read from a field. With `| Any`, it also takes the other forms that a level may write."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        converts = any(hasattr(part, "func") for part in parts[1:])
        return " | ".join(dict.fromkeys([*annotation(parts[0]).split(" | "), *["Any"] * converts]))
    if origin in (Union, UnionType):
        options = (annotation(part) for part in parts if not (real and part is NoneType))
        return " | ".join(dict.fromkeys(word for option in options for word in option.split(" | ")))
    if origin is Literal:
        return f"Literal[{', '.join(map(repr, parts))}]"
    if origin is tuple and all(part is ... or annotation(part) in ("int", "float", "str") for part in parts):
        return f"tuple[{', '.join('...' if part is ... else annotation(part) for part in parts)}]"
    plain = (cls.__name__ for cls in (bool, int, float, str) if isinstance(hint, type) and issubclass(hint, cls))
    return "None" if hint is NoneType else next(plain, "Any")


def fields_class(kind: Kind) -> str:
    docs, real = field_docs(kind.type), getattr(kind.type, "ACTUAL", {})
    lines = [f"class _{kind.type.__name__}:", f"    {summary(kind.type)!r}"]
    for name in kind.fields:
        lines += [f"    {name}: {annotation(kind.hints[name], name in real)}", f"    {docs.get(name, '')!r}"]
    return "\n".join(lines)


def stub() -> str:
    kinds = [kind for key, kind in KINDS.items() if key not in ("position", "velocity")]
    keys = ["class ComponentKeys:"]
    for kind in kinds:
        keys += ["    @property", f"    def {kind.key}(self) -> _{kind.type.__name__}: ..."]
        keys += [f"    @{kind.key}.setter", f"    def {kind.key}(self, value: Any) -> None: ..."]
    return "\n\n".join([HEAD.rstrip(), *map(fields_class, kinds), "\n".join(keys)]) + "\n"


if __name__ == "__main__":
    STUB.write_text(stub(), "utf-8")
