"""The docstrings of dataclasses and their fields, which are the manual and the editor's hints."""

import ast
import inspect
import textwrap
from itertools import pairwise


def summary(cls: type) -> str:
    """Empty for a dataclass with none, whose made-up docstring is only its signature."""
    text = inspect.cleandoc(cls.__doc__ or "")
    return "" if text.startswith(f"{cls.__name__}(") else " ".join(text.split())


def field_docs(cls: type) -> dict[str, str]:
    docs = dict(getattr(cls, "__field_docs__", {}))
    for base in reversed(cls.__mro__) if "__field_docs__" not in vars(cls) else ():
        try:
            (definition,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
        except (OSError, TypeError, SyntaxError):  # It has no source to read.
            continue
        for field, after in pairwise(getattr(definition, "body", ())):
            match field, after:
                case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    docs[name] = " ".join(text.split())
    return docs
