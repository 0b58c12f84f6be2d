"""What a game's Python files import, and which files and words they mention."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tumble.core.errors import Fault, LevelError, Place
from tumble.export.mentions import ENDING, Mention, may_be_a_path
from tumble.export.string_values import StringValues, called
from tumble.levels.text.document import read_bytes

_BUILDERS = (ast.JoinedStr, ast.BinOp, ast.Call, ast.Constant)
_MAY_FAIL = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
_SYSTEM_TEST = re.compile(r"\b(sys\.platform|os\.name|platform\.system)\b")
_WRITES = {"write_text", "write_bytes", "unlink", "mkdir", "touch"}
_PRINTS = {"print", "debug", "info", "warning", "error", "exception"}


class Import(NamedTuple):
    module: str
    """It starts with dots if it is relative, and may have marks, as a Mention does."""
    names: tuple[str, ...]
    """Those after `from module import`."""
    place: Place
    optional: bool
    """The game expects that it may fail, or does it only on some systems."""


def parse(file: Path) -> ast.Module:
    try:
        return ast.parse(read_bytes(file), str(file))
    except (SyntaxError, ValueError) as error:
        place = Place(file, getattr(error, "lineno", 0) or 0, getattr(error, "offset", 0) or 0)
        raise LevelError(Fault(place, f"{type(error).__name__}: {getattr(error, 'msg', error)}")) from None


class PythonFile:
    def __init__(self, path: Path, tree: ast.Module, values: StringValues, is_program: bool) -> None:
        self.path, self._values, self._is_program = path, values, is_program
        self.imports: list[Import] = []
        self.mentions: list[Mention] = []
        self.words: set[str] = set()
        """Those that it might put in a file's name."""
        self.import_folders: set[str] = set()
        """Those that it adds to sys.path."""
        self.compiled: list[Place] = []
        """Its uses of `@compiled`."""
        self.needed: list[Mention] = []
        """Files that it hands to the engine by their whole names."""
        self.absolute_paths: list[Mention] = []
        """Of files on this machine."""
        self._compiled_names: set[str] = set()
        self._visit(tree, optional=False, is_part=False)

    def _place(self, node: ast.stmt | ast.expr) -> Place:
        return Place(self.path, node.lineno, node.col_offset + 1)

    def _is_the_games(self, path: str) -> bool:
        return Path(path).is_relative_to(self.path.parent) or bool(ENDING.search(path) and os.path.isfile(path))

    def _visit(self, node: ast.AST, optional: bool, is_part: bool) -> None:
        """`is_part` is for a piece of a longer path, which is no name by itself."""
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            return
        self._note(node, optional)
        if isinstance(node, ast.Call) and _is_not_read(node):
            is_part = True
        elif isinstance(node, _BUILDERS):
            paths = sorted(filter(may_be_a_path, self._values.of(node)))
            if not is_part:
                self.mentions += [Mention(text, self._place(node)) for text in paths]
            is_part = is_part or (bool(paths) and _builds_a_path(node))
        elif not isinstance(node, ast.Attribute | ast.FormattedValue):
            is_part = False
        for child, guarded in self._children(node):
            self._visit(child, optional or guarded, is_part)

    def _children(self, node: ast.AST) -> Iterator[tuple[ast.AST, bool]]:
        """Those that can run in an export, each with whether an import in it is optional."""
        guarded: list[ast.stmt] = []
        dead: list[ast.stmt] = []
        if isinstance(node, ast.If):
            test = ast.unparse(node.test)
            if test.endswith("TYPE_CHECKING") or (test == "__name__ == '__main__'" and not self._is_program):
                dead = node.orelse if test.startswith("not ") else node.body
            elif _SYSTEM_TEST.search(test):
                guarded = [*node.body, *node.orelse]
        elif isinstance(node, ast.Try | ast.With):
            caught = [each.type for each in node.handlers] if isinstance(node, ast.Try) else [node.items[0]]
            guarded = node.body if any(map(_catches_import_error, caught)) else []
        yield from ((child, child in guarded) for child in ast.iter_child_nodes(node) if child not in dead)

    def _note(self, node: ast.AST, optional: bool) -> None:
        match node:
            case ast.Import(aliases):
                self.imports += [Import(alias.name, (), self._place(node), optional) for alias in aliases]
            case ast.ImportFrom(module, aliases, level):
                names = tuple(alias.name for alias in aliases)
                self.imports.append(Import("." * level + (module or ""), names, self._place(node), optional))
                if (module or "").partition(".")[0] == "tumble":
                    self._compiled_names |= {a.asname or "compiled" for a in aliases if a.name in ("compiled", "*")}
            case ast.Call(_, [first, *_]) if called(node) in ("import_module", "__import__"):
                self.imports += [Import(name, (), self._place(node), optional) for name in self._values.of(first)]
            case ast.Call(function, [*_, last]) if re.fullmatch(r"sys\.path\.\w+", ast.unparse(function)):
                self.import_folders |= self._values.of(last)
            case ast.Call(ast.Attribute(ast.Name("world"), "play" | "goto"), [ast.Constant(str(text)) as first, *_]):
                self.needed.append(Mention(text, self._place(first)))
            case ast.Name(name) if name in self._compiled_names and not optional:
                self.compiled.append(self._place(node))
            case ast.Attribute(ast.Name(owner), "compiled") if owner != "self" and not optional:
                if any(each.module == "tumble" and not each.names for each in self.imports):
                    self.compiled.append(self._place(node))
            case ast.Constant(str(text)):
                self.words |= {text, *text.replace(",", " ").split()}
                if os.path.isabs(text) and not optional and self._is_the_games(text):
                    self.absolute_paths.append(Mention(text, self._place(node)))
            case ast.ClassDef(name, _, _, body):  # An enum's members, too.
                targets = (target for line in body if isinstance(line, ast.Assign) for target in line.targets)
                self.words |= {name, *map(ast.unparse, targets)}
            case ast.keyword(str(name)):
                self.words.add(name)


def _builds_a_path(node: ast.expr) -> bool:
    """Whether its operands are pieces of its value, and not merely handed to one of the game's functions."""
    pieces = ("Path", "format", "glob", "iglob", "join", "joinpath", "lower", "rglob", "with_name", "with_suffix")
    return not isinstance(node, ast.Call) or called(node) in pieces


def _is_not_read(call: ast.Call) -> bool:
    """Whether it only prints a name, or writes to the file, as for a log or a screenshot."""
    modes = [*call.args[-2:], *(keyword.value for keyword in call.keywords if keyword.arg == "mode")]
    writes = any(isinstance(mode, ast.Constant) and re.fullmatch("[wax][bt]?", str(mode.value)) for mode in modes)
    has_inner_call = any(isinstance(part, ast.Call) for argument in call.args for part in ast.walk(argument))
    return (called(call) == "open" and writes) or (called(call) in _WRITES | _PRINTS and not has_inner_call)


def _catches_import_error(node: ast.AST | None) -> bool:
    return node is None or any(getattr(part, "id", "") in _MAY_FAIL for part in ast.walk(node))
