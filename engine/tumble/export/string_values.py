"""Works out, without running it, which strings and paths an expression in a game's Python may give."""

import ast
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import islice, product
from pathlib import Path

from tumble.export.mentions import ANY, ANY_FOLDERS, FROM_FILE, LONGEST, UNKNOWN, from_glob

Values = frozenset[str]
Variable = tuple[ast.AST | None, str]
"""With the function that it is local to. Globals and attributes go by name alone, across all of the game's files."""

MOST_VALUES = 200
_UNKNOWN: Values = frozenset([UNKNOWN])
_JOINS = {"Path", "PurePath", "PurePosixPath", "open"}
_SAME_AS_ARGUMENT = {"abspath", "choice", "fspath", "list", "next", "normpath", "realpath", "sorted", "str", "tuple"}
_SAME_AS_OWNER = {"absolute", "as_posix", "get", "pop", "resolve", "values"}
_PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[-+ #0]*\d*(?:\.\d+)?[sdirfx]")
_BRACE_FIELD = re.compile(r"\{[^{}]*\}")
Function = ast.FunctionDef | ast.AsyncFunctionDef


def called(call: ast.Call) -> str:
    """The last part of the name of what it calls."""
    return _name_in(call.func)


def _name_in(node: ast.AST) -> str:
    renamed = isinstance(node, ast.alias) and node.asname and node.name
    return str(renamed or getattr(node, "attr", None) or getattr(node, "id", ""))


def _combined(parts: Iterable[Values], combine: Callable[..., str] = lambda *texts: "".join(texts)) -> Values:
    """Past the limit, each part is cut down to its unknowns and its folders."""
    parts = list(parts)
    if len(list(islice(product(*parts), MOST_VALUES + 1))) > MOST_VALUES:
        parts = [part if len(part) == 1 else frozenset(map(_blurred, part)) for part in parts]
    texts = (combine(*each) for each in islice(product(*map(sorted, parts)), MOST_VALUES))
    return frozenset(re.sub(f"{UNKNOWN}+", UNKNOWN, text) if len(text) <= LONGEST else UNKNOWN for text in texts)


def _blurred(path: str) -> str:
    return posixpath.join(posixpath.dirname(path), UNKNOWN + posixpath.splitext(path)[1])


def _join(*parts: str) -> str:
    """The result has a slash, which tells the path `./words` from the word."""
    path = posixpath.normpath(posixpath.join(".", *parts))
    return path if "/" in path or path == UNKNOWN else f"./{path}"


def _path(*parts: Values) -> Values:
    return _combined(parts, _join)


class StringValues:
    """It ignores the order of statements: a variable may hold whatever is assigned or passed to it anywhere."""

    def __init__(self, trees: dict[Path, ast.Module]) -> None:
        self._assigned: dict[Variable, list[ast.expr | None]] = defaultdict(list)
        self._variables: dict[ast.Name, Variable] = {}
        self._files: dict[ast.Name, str] = {}
        self._functions: dict[str, list[Function]] = defaultdict(list)
        self._known: dict[Variable, Values] = {}
        for file, tree in trees.items():
            self._resolve_names(file, tree)
        nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        for node in nodes:
            self._note_assignment(node)
        self._note_unseen_calls(nodes)

    def _resolve_names(self, file: Path, tree: ast.Module) -> None:
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        self._variables |= {name: (None, name.id) for name in names}
        path = FROM_FILE + file.relative_to(file.anchor).as_posix()
        self._files |= {name: path for name in names if name.id == "__file__"}
        # Outer functions come first, so an inner one's own variables win.
        for function in (node for node in ast.walk(tree) if isinstance(node, Function)):
            self._functions[function.name].append(function)
            inside = list(ast.walk(function))
            names = [node for node in inside if isinstance(node, ast.Name)]
            local = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            for parameter in (node for node in inside if isinstance(node, ast.arg)):
                local.add(parameter.arg)
                if parameter not in function.args.args:
                    self._assigned[function, parameter.arg].append(None)
            local -= {name for node in inside if isinstance(node, ast.Global) for name in node.names}
            self._variables |= {name: (function, name.id) for name in names if name.id in local}
            self._assigned[None, f"{function.name}()"] += [n.value for n in inside if isinstance(n, ast.Return)]
            for parameter, default in zip(function.args.args[::-1], function.args.defaults[::-1], strict=False):
                self._assigned[function, parameter.arg].append(default)

    def _note_assignment(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, value) | ast.NamedExpr(target, value):
                self._assign(target, value)
            case ast.For(target, value) | ast.comprehension(target, value):
                self._assign(target, value)
                self._assign(target, None)
            case ast.AugAssign(target):
                self._assign(target, None)
            case ast.alias(name, str(alias)):
                self._variables[original := ast.Name(name)] = (None, name)
                self._assigned[None, alias].append(original)
            case ast.Call(_, arguments, keywords):
                for function in self._functions.get(called(node), ()):
                    names = [each.arg for each in function.args.args if each.arg not in ("self", "cls")]
                    named = [(keyword.arg or "", keyword.value) for keyword in keywords]
                    for name, value in (*zip(names, arguments, strict=False), *named):
                        self._assigned[function, name].append(value)

    def _note_unseen_calls(self, nodes: list[ast.AST]) -> None:
        """A function that is not only called by name, with plain arguments, may be passed anything."""
        calls = [node for node in nodes if isinstance(node, ast.Call)]
        unpacking = (
            call
            for call in calls
            if any(isinstance(each, ast.Starred) for each in call.args) or not all(each.arg for each in call.keywords)
        )
        plain = {call.func for call in calls} - {call.func for call in unpacking}
        uses = (node for node in nodes if isinstance(node, ast.Name | ast.Attribute | ast.alias))
        otherwise = {_name_in(node) for node in uses if node not in plain}
        seen = {called(call) for call in calls} - otherwise
        for name, functions in self._functions.items():
            for function in (each for each in functions if name not in seen or each.decorator_list or "__" in name):
                for parameter in function.args.args:
                    self._assigned[function, parameter.arg].append(None)

    def _assign(self, target: ast.expr, value: ast.expr | None) -> None:
        match target:
            case ast.Name():
                self._assigned[self._variables[target]].append(value)
            case ast.Attribute(_, name):
                self._assigned[None, name] += [value, None]
            case ast.Tuple(parts) | ast.List(parts):
                for part in parts:
                    self._assign(part, value)
                    self._assign(part, None)

    def _held(self, variable: Variable) -> Values:
        if variable not in self._known:
            self._known[variable] = _UNKNOWN  # for one that is made from itself
            self._known[variable] = self._any_of(self._assigned.get(variable, ()))
        return self._known[variable]

    def _any_of(self, nodes: Iterable[ast.expr | None]) -> Values:
        return frozenset().union(*map(self.of, nodes)) or _UNKNOWN

    def of(self, node: ast.expr | None) -> Values:
        """A list or a dict stands for its items."""
        match node:
            case ast.Constant(str(text)):
                return frozenset([text])
            case ast.Name():
                return frozenset([self._files[node]]) if node in self._files else self._held(self._variables[node])
            case ast.JoinedStr(parts):
                return _combined(map(self.of, parts))
            case ast.BinOp(left, ast.Add(), right):
                return _combined([self.of(left), self.of(right)])
            case ast.BinOp(left, ast.Div(), right):
                return _path(self.of(left), self.of(right))
            case ast.BinOp(left, ast.Mod(), right):
                return self._filled(left, _PERCENT_FIELD, right.elts if isinstance(right, ast.Tuple) else [right])
            case ast.Attribute(value, "parent"):
                return _path(self.of(value), frozenset([".."]))
            case ast.Subscript(ast.Attribute(value, "parents"), ast.Constant(int(count))):
                return _path(self.of(value), frozenset(["../" * min(count + 1, 20)]))
            case ast.Attribute(_, name):
                return self._held((None, name))
            case ast.FormattedValue(value) | ast.Subscript(value) | ast.ListComp(value) | ast.GeneratorExp(value):
                return self.of(value)
            case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts) | ast.Dict(_, parts) | ast.BoolOp(_, parts):
                return self._any_of(parts) | _UNKNOWN  # Items may be added later.
            case ast.IfExp(_, one, other):
                return self._any_of([one, other])
            case ast.Call():
                return self._result(node)
        return _UNKNOWN

    def _filled(self, template: ast.expr, field: re.Pattern[str], arguments: list[ast.expr]) -> Values:
        made: set[str] = set()
        for text in self.of(template):
            first, *rest = field.split(text)
            parts = [frozenset([first])]
            for fixed in rest:
                parts += [self._any_of(arguments), frozenset([fixed])]
            made |= _combined(parts)
        return frozenset(made)

    def _result(self, call: ast.Call) -> Values:
        name, arguments = called(call), [self.of(argument) for argument in call.args]
        owner = call.func.value if isinstance(call.func, ast.Attribute) else None
        first = arguments[0] if arguments else frozenset(["."])
        if name in _JOINS:
            return _path(*(arguments[:1] if name == "open" else arguments))
        match name, owner:
            case "join", ast.Constant(str(separator)):
                items = getattr(call.args[0], "elts", [None]) if call.args else []
                return _combined(map(self.of, items), lambda *texts: separator.join(texts))
            case "join", _:
                return _path(*arguments)
            case "dirname", _:
                return _path(first, frozenset([".."]))
            case "cwd" | "getcwd", _:
                return frozenset(["./."])
            case "expanduser" | "gettempdir" | "home" | "user_data_dir" | "user_data_path", _:
                return frozenset([f"/{UNKNOWN}"])  # It is the player's, and no part of the game.
            case "lower", ast.expr():
                return frozenset(text.lower() for text in self.of(owner))
            case "split", ast.Constant(str(text)):
                return frozenset(re.split(r"[\s,;|]+", text)) | _UNKNOWN
            case "joinpath", _:
                return _path(self.of(owner), *arguments)
            case "with_name", _:
                return _path(self.of(owner), frozenset([".."]), first)
            case "with_suffix", _:
                return _combined([self.of(owner), first], lambda path, ending: posixpath.splitext(path)[0] + ending)
            case "format", ast.expr():
                return self._filled(owner, _BRACE_FIELD, [*call.args, *(keyword.value for keyword in call.keywords)])
            case "glob" | "iglob" | "rglob", _:
                folder = self.of(owner) if owner and getattr(owner, "id", "") != "glob" else frozenset(["."])
                depth = frozenset([ANY_FOLDERS if name == "rglob" else "."])
                return _path(folder, depth, frozenset(map(from_glob, first)))
            case "iterdir" | "listdir" | "scandir" | "walk", _:
                folder = first if arguments or name in ("listdir", "scandir") else self.of(owner)
                return _path(folder, frozenset([f"{ANY_FOLDERS}/{ANY}" if name == "walk" else ANY]))
        if name in _SAME_AS_ARGUMENT and arguments:
            return first
        return self.of(owner) if name in _SAME_AS_OWNER else self._held((None, f"{name}()"))
