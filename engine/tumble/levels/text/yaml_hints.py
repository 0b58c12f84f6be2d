"""Names the cause and the cure of the mistakes that YAML itself invites."""

from __future__ import annotations

import re
from pathlib import Path

import yaml

from tumble.core.errors import Fault, Place
from tumble.levels.checking.faults import Faults, refuse
from tumble.levels.keys import HINTS
from tumble.levels.text.nodes import Map, Node, Text, is_blank

HASH_SYMBOL = re.compile(r"(?:^|[{,])[ \t]*(#)[ \t]*:[ \t]*[\w\"']")
HASH_SYMBOL_CURE = '`#` starts a comment, so this is lost. As a symbol it needs quotes: `"#": wall`.'
ROW_INDENT_CURE = (
    "this row starts to the left of the first row, so it is lost. "
    "Indent all rows alike, and write `.` for empty cells at the start of the first."
)
_ROUND_BRACKETS = "YAML has no round brackets. Write square ones: [1, 2]."
_CURLY_QUOTES = 'these are curly quotes. YAML needs straight ones: "like this".'
_HASH_COLOR = re.compile(r"^[^#]*[:,\[][ \t]*(#[0-9a-fA-F]{3,8})\b")
_HASH_NUMBER = re.compile(r" (#\d+)\b")
_ODD_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000]"
_ODD_INDENT = re.compile(f"^[ -]*({_ODD_SPACE})", re.MULTILINE)
_TIGHT_COLON = re.compile(r"[ -]*\w+(:)[^ ]")
_KEY = re.compile(r" *[\w-]+:( |$)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")


def _hash_cure(word: str) -> str:
    return f'`#` starts a comment, so {word} is lost. It needs quotes: "{word}".'


def _bare(line: str) -> str:
    """The line with its quoted text masked."""
    return _QUOTED.sub(lambda found: "x" * len(found[0]), line[:1000])


def _last_unclosed(lines: list[str], last: int) -> int | None:
    """The nearest line above that opens more brackets than it closes before any comment."""
    for row in range(last, -1, -1)[:100]:
        code = _bare(lines[row]).partition("#")[0]
        if code.count("[") + code.count("{") > code.count("]") + code.count("}"):
            return row
    return None


def refuse_odd_indents(path: Path, text: str) -> None:
    """YAML takes such a space for a letter, so the line would quietly mean something else."""
    if not text.isascii() and (found := _ODD_INDENT.search(text)):
        place = Place(path, text.count("\n", 0, found.start()) + 1, found.start(1) - found.start() + 1)
        cure = "It often comes from pasting. Replace each one with an ordinary space."
        refuse(place, f"this line is indented with a no-break space. {cure}")


def syntax_fault(path: Path, lines: list[str], error: yaml.MarkedYAMLError) -> Fault:
    """The parser says where it gave up. The cause is there, or earlier in the thing that it was reading."""
    at = error.problem_mark
    assert at is not None
    start, problem, context = error.context_mark or at, error.problem or "", error.context or ""
    last = min(at.line, len(lines) - 1)
    line, rest = lines[last], lines[last][at.column :]

    def fault(message: str, row: int = last, column: int = at.column) -> Fault:
        return Fault(Place(path, row + 1, column + 1), message)

    if rest.startswith("```"):
        return fault("this line is Markdown, and no part of the level. Remove it.")
    if line.lstrip(" -").startswith("\t"):
        return fault("this line is indented with a tab. YAML needs spaces.", column=line.index("\t"))
    opened = _last_unclosed(lines, last) if "flow" in context or "token" in context else None
    for row in range(min(start.line if "block" not in context else last, opened or last), last + 1)[:100]:
        bare = _bare(lines[row])
        if found := HASH_SYMBOL.search(bare):
            return fault(HASH_SYMBOL_CURE, row, found.start(1))
        if found := _HASH_COLOR.search(bare):
            return fault(_hash_cure(found[1]), row, found.start(1))
        if found := re.search(_ODD_SPACE, bare):
            return fault("this is a no-break space. Replace it with an ordinary one.", row, found.start())
        if found := re.search("[\u201c\u201d]", bare):
            return fault(_CURLY_QUOTES, row, found.start())
    if "escape" in problem or "hex" in problem:
        return fault("in double quotes, `\\` starts an escape. In a path write `/`, or use single quotes.")
    if "quoted scalar" in context:
        return fault("this quote is never closed. Add the closing one.", start.line, start.column)
    if "cannot start any token" in problem or re.search("anchor|alias|tag|directive", context):
        symbol = lines[start.line][start.column : start.column + 1]
        message = f'`{symbol}` means something to YAML. As text it needs quotes: "{symbol}".'
        return fault(message, start.line, start.column)
    if "block scalar" in context:
        return fault("the lines of a `|` start on the next line. As text, `|` and `>` need quotes.")
    if "flow node" in context and opened is not None and rest[:1] != ",":
        message = "a bracket on this line is never closed. Add its `]` or `}`."
        return fault(message, opened, len(lines[opened]) - len(lines[opened].lstrip()))
    if "flow" in context and "node" not in context:
        opener, closer = "[]" if "sequence" in context else "{}"
        if at.line > start.line or rest[:1] in ("]", "}", ""):
            message = f"this `{opener}` is never closed. Add its `{closer}`, or a comma that is missing."
            return fault(message, start.line, start.column)
        return fault("a comma is missing before here, or text with `:`, `{` or `[` in it needs quotes.")
    if "simple key" in context:
        message = "this line has no `: ` in it. Write `key: value`, with a space after the colon."
        return fault(message, start.line, start.column)
    indent = len(line) - len(line.lstrip())
    if "mapping values" in problem and ": " in line[: at.column]:
        return fault('a second `:` on one line. Text with a colon needs quotes: "Score: {score}".')
    if "mapping values" in problem and last and (found := _TIGHT_COLON.match(lines[last - 1])):
        return fault("this colon needs an ordinary space after it.", last - 1, found.start(1))
    if ("mapping values" in problem or "block" in context) and (lost := _lost_indent(lines, last)) is not None:
        name = lines[lost].strip().partition(":")[0]
        message = f"the prefab `{name}` has lost its indent. Line it up with line {last + 1}."
        return fault(message, lost, lines[lost].index(name))
    if "mapping values" in problem:
        cure = "Line it up with the keys beside it, and check that the line above has a colon and a space."
        return fault(f"this line is indented as if it were part of the value above. {cure}", column=indent)
    if at.column > indent and "block" in context:
        cure = "Text that starts with a bracket, a brace or a quote needs quotes around all of it."
        return fault(f"the value had already ended before here. {cure}")
    if _follows_block(lines, last):
        return fault(ROW_INDENT_CURE)
    if "block" in context or "document start" in problem:
        cure = "Keys of one thing start in the same column, and so does each `- ` of a list."
        return fault(f"this line does not line up with those above. {cure}")
    return fault(f"this is not YAML: {problem}. Check the brackets, quotes and indentation.")


def _lost_indent(lines: list[str], row: int) -> int | None:
    """The line above whose key stands to the left of this one's, and of those that came before it in their mapping."""
    above = [(n, len(line) - len(line.lstrip())) for n, line in enumerate(lines[: row + 1]) if _KEY.match(line)]
    if not above or above[-1][0] != row:
        return None
    indent = above.pop()[1]
    while above and above[-1][1] > indent:
        above.pop()
    if not above or above[-1][1] == indent:
        return None
    suspect, left = above.pop()
    owner = next((lines[n] for n, at in reversed(above) if at <= left), "")
    return suspect if owner.startswith("prefabs:") and lines[suspect].split(":")[0].strip() not in HINTS else None


def _follows_block(lines: list[str], row: int) -> bool:
    """Whether the nearest line above that is indented less opens a `|`."""
    indent = len(lines[row]) - len(lines[row].lstrip())
    above = (line for line in reversed(lines[:row]) if line[:indent].strip())
    return bool(re.search(r": +\|[-+]?\s*(#.*)?$", next(above, "")[:1000]))


def blank_value(line: str, node: Text) -> str:
    """Why nothing follows a key."""
    if found := re.match(r"\s*(#\w+)", line[node.mark.column : node.mark.column + 80]):
        return _hash_cure(found[1])
    return "there is no value here. Write one after the colon, or indent the lines that belong to it."


def lost_number(faults: Faults, node: Text) -> str | None:
    """The hint for `title: Level #1`, where YAML takes the number for a comment."""
    end = node.mark.column + len(node)
    found = _HASH_NUMBER.match(faults.line(node.place)[end : end + 20])
    return found and f'`#` starts a comment, so {found[1]} is lost. Use quotes: "{node} {found[1]}".'


def odd_key(key: str, value: Node) -> str | None:
    """The hint for a key that YAML made of something else, as in `{x:1}`."""
    if re.search(_ODD_SPACE, key):
        return f"{str(key)!r} has a no-break space in it. Replace that with an ordinary space."
    if not is_blank(value):
        return None
    if found := re.fullmatch(r"(\w+)(?::|\s*=\s*|\s+(?=[-\d]))(.+)", key[:200]):
        return f"`{key}` needs a colon and then a space: `{found[1]}: {found[2]}`."
    if key.endswith(")"):
        return _ROUND_BRACKETS
    if key.isdigit():
        return f"{key} stands alone after a comma. Write a pair as [1, 2], and a fraction as 1.5."
    return None


def odd_value(node: Node) -> str | None:
    """Why a value that is of the wrong type looked right to whoever wrote it."""
    if isinstance(node, Map) and len(node) == 1:
        ((key, value),) = node.items()
        if is_blank(value) and key.isidentifier():
            return f'without quotes, `{{{key}}}` is a mapping. To use the var, write "{{{key}}}".'
    if type(node) is not Text or len(node) > 200:
        return None
    if node.startswith("("):
        return _ROUND_BRACKETS
    if node.startswith(("\u201c", "\u2018")):
        return _CURLY_QUOTES
    if found := re.fullmatch(r"(\w+):(\S.*)", node):
        return f"`{node}` needs a space after the colon: `{found[1]}: {found[2]}`."
    if re.fullmatch(r"-?\d+,\d+", node):
        pair, fraction = node.replace(",", ", "), node.replace(",", ".")
        return f"{node} is not a number. Write a fraction as {fraction}, and a pair as [{pair}]."
    if found := re.fullmatch(r"(-?[\d.]+)(?:, *| +| ?x ?)(-?[\d.]+)", node):
        return f"a pair needs square brackets and a comma: [{found[1]}, {found[2]}]."
    return None
