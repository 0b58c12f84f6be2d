"""Turns nodes into plain data. A scalar's type follows its field, so `tag: no` is text and `1e3` a number."""

from __future__ import annotations

import math
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tumble.core.errors import GameError, unknown
from tumble.core.kind import Kind
from tumble.core.values import File, LevelPath, split_level_name
from tumble.core.variable import BINDING, DRAWS
from tumble.core.vector import Vec
from tumble.levels.checking.faults import Faults
from tumble.levels.checking.forms import Form, forms_of
from tumble.levels.text import yaml_hints
from tumble.levels.text.nodes import NUMBER, Map, Node, Seq, Text, is_blank, text_at

_TRUTHS = {"true": True, "false": False}
LOOSE_TRUTHS = _TRUTHS | {"yes": True, "no": False, "on": True, "off": False}
_NULLS = ("null", "Null", "NULL", "~")
_FILE: TypeAdapter[Any] = TypeAdapter(File)
ANYTHING = Form(Any)
_PAIR = Form(tuple[float, float])
_WORDS = ("text", "tag")
"""The components that take `true` as text, and not as a switch."""


def _switch(kind: Kind, node: Node, first: Form) -> bool | None:
    """True or false where the node turns the component on or off."""
    if type(node) is not Text or first.truth or (kind.fields and first.anything):
        return None
    return (_TRUTHS if first.scalar.free_text else LOOSE_TRUTHS).get(node.lower())


class Converter:
    """Each method notes faults and carries on. Its result is valid only if `faults.count` did not rise."""

    def __init__(self) -> None:
        self.faults = Faults()
        self.files: dict[Path, None] = {}
        """Every file asked for, in order, whether or not it is there."""
        self.ldtk_names: list[Text] = []
        """The destinations that can only be levels of the map's LDtk world."""
        self._assets: dict[tuple[Path, str], Any] = {}

    def convert(self, node: Node, form: Form) -> Any:
        if form.only_number and isinstance(node, Text) and (found := NUMBER.fullmatch(node)):
            return self._number(node, found)
        if isinstance(node, Map) and len(node) == 1 and not is_blank(options := next(iter(node.values()))):
            how = next(iter(node))
            if how in DRAWS and isinstance(options, Seq):
                return {str(how): [self.convert(option, form) for option in options]}
        if form.kind and (form.only_kind or isinstance(node, Map)):
            return None if form.optional and node in _NULLS else self.fields(form.kind, node)
        if isinstance(node, Text):
            return self._scalar(node, form.scalar, form.optional)
        if isinstance(node, Seq):
            if len(node) == len(form.places):
                return list(map(self.convert, node, form.places))
            item = form.item if form.list else ANYTHING
            return [self.convert(part, item) for part in node]
        if (hint := yaml_hints.odd_value(node)) and "#" not in self.faults.line(node.place):
            self.faults.add(node, hint)
            return None
        item = form.item if form.mapping or form.list else ANYTHING
        return {str(key): self.convert(value, item) for key, value in self.entries(node)}

    def entries(self, node: Map) -> list[tuple[Text, Node]]:
        """Its keys and values, without those that come from a YAML mistake such as `{x:1}`."""
        sound = []
        for key, value in node.pairs():
            if not key.isidentifier() and (hint := yaml_hints.odd_key(key, value)):
                self.faults.add(key, hint)
            else:
                sound.append((key, value))
        return sound

    def mapping(self, node: Node | None, wanted: str) -> list[tuple[Text, Node]]:
        """The entries of a mapping that may be left out or empty."""
        if isinstance(node, Map):
            return self.entries(node)
        if node is not None and not is_blank(node):
            dashes = " It is not a list: leave out the `-`." if isinstance(node, Seq) and not node.in_python else ""
            self.faults.add(node, yaml_hints.odd_value(node) or f"{wanted}.{dashes}")
        return []

    def items(self, node: Node | None, wanted: str) -> list[Node]:
        """The items of a list that may be left out or empty."""
        if not isinstance(node, Seq) and node is not None and not is_blank(node):
            cure = "Put it in square brackets" if node.in_python else "Start each with a dash and a space: `- `"
            self.faults.add(node, f"{wanted}. {cure}.")
        return node if isinstance(node, Seq) else []

    def word(self, node: Node, wanted: str) -> str | None:
        if isinstance(node, Text) and node:
            return str(node)
        blank = yaml_hints.blank_value(self.faults.line(node.place), node) if isinstance(node, Text) else None
        self.faults.add(node, blank or yaml_hints.odd_value(node) or f"{wanted}.")
        return None

    def fields(self, kind: Kind, node: Node, removable: bool = True) -> dict[str, Any] | None:
        """The long form of a component, without any faulty fields. None if it is switched off."""
        forms, faults = forms_of(kind), self.faults
        if isinstance(node, Map) and (DRAWS.isdisjoint(node) or DRAWS.isdisjoint(node.keys() - forms.keys())):
            return self._long_form(kind, node)
        first, before = next(iter(forms.values()), ANYTHING), faults.count
        if isinstance(node, Seq) and len(node) == 2 and issubclass(kind.type, Vec):
            pair = {"x": self.convert(node[0], first), "y": self.convert(node[1], first)}
            return pair if faults.count == before else {}
        if is_blank(node) and not forms:
            faults.add(node, f"{kind.key} needs a value. Write `{kind.key}: true`.")
            return {}
        switch = _switch(kind, node, first)
        if switch is not None and (kind.key not in _WORDS or (removable and not switch)):
            return kind.expand(switch)
        if issubclass(kind.type, Vec):
            if isinstance(node, Map) and not (len(node) == 1 and isinstance(next(iter(node.values())), Seq)):
                faults.add(node, f"a draw takes a list, and stands alone: {kind.key}: {{one_of: [[0, 0], [8, 8]]}}.")
                return {}
            first = _PAIR
        written = self._short_form(kind, node, first)
        if faults.count > before:
            return {}
        try:
            # A pair for a Vec has become a mapping, which must not be taken for the component's own fields.
            is_first = forms and (first.anything or (first.kind and isinstance(node, Seq)))
            return {kind.fields[0]: written} if is_first else kind.expand(written)
        except GameError as error:
            faults.add(node, yaml_hints.odd_value(node) or str(error))
            return {}

    def _short_form(self, kind: Kind, node: Node, first: Form) -> Any:
        """The options of a `one_of` may each be any form of the component."""
        options = node.get("one_of") if isinstance(node, Map) and len(node) == 1 else None
        if not isinstance(options, Seq) or first.mapping or first.kind or (kind.fields and first.anything):
            return self.convert(node, first)

        def read(option: Node) -> Any:
            if isinstance(option, Map) and option.keys().isdisjoint(DRAWS):
                return self._long_form(kind, option)
            switch = None if kind.key in _WORDS else _switch(kind, option, first)
            return self._short_form(kind, option, first) if switch is None else switch

        return {"one_of": [read(option) for option in options]}

    def _long_form(self, kind: Kind, node: Map) -> dict[str, Any]:
        forms, faults, fields = forms_of(kind), self.faults, {}
        for key, value in self.entries(node):
            before = faults.count
            if key in forms:
                converted = self.convert(value, forms[key])
                if faults.count == before:
                    fields[str(key)] = converted
            elif is_blank(value) and (hint := yaml_hints.odd_value(node)):
                faults.add(node, hint)
            else:
                faults.add(key, self.unknown_key(f"{kind.key} field", key, value, forms))
        return fields

    def unknown_key(self, what: str, key: Text, value: Node, known: Any) -> str:
        if is_blank(value) and self.faults.line(key.place)[: key.mark.column].rstrip().endswith(","):
            cure = "Text with a comma needs quotes, and a list needs [brackets]."
            return f"{str(key)!r} stands alone after a comma. {cure}"
        if key in ("color", "colour") and "fill" in known:
            return f"unknown {what} '{key}'. Did you mean 'fill'?"
        # A far-fetched guess is worse than none.
        if close := get_close_matches(key.lower(), known, n=1, cutoff=0.65):
            return unknown(what, str(key), close)
        cure = "Check the spelling." if what == "component" else f"Use one of: {', '.join(sorted(known))}."
        return f"unknown {what} {str(key)!r}. {cure if known else 'It has none.'}"

    def _scalar(self, node: Text, form: Form, optional: bool) -> Any:
        if type(node) is Text:
            if not node:
                self.faults.add(node, yaml_hints.blank_value(self.faults.line(node.place), node))
                return None
            if optional and node in _NULLS:
                return None
            if form.free_text and (lost := yaml_hints.lost_number(self.faults, node)):
                self.faults.add(node, lost)
            if not form.text:
                if found := NUMBER.fullmatch(node):
                    return self._number(node, found)
                truth = (LOOSE_TRUTHS if form.truth and not form.number else _TRUTHS).get(node.lower())
                if truth is not None and form.number and not form.truth:
                    self.faults.add(node, f"{node} is not a number. Write one, such as 1 or 0.5.")
                if truth is not None:
                    return truth
        elif form.only_number and (found := NUMBER.fullmatch(node)):
            return self._number(node, found)
        if form.level and not BINDING.search(node):
            return self._level_path(node)
        return self.asset(node) if form.file and not BINDING.search(node) else str(node)

    def _number(self, node: Text, found: re.Match[str]) -> float:
        number = int(found[0]) if found[1] else float(found[0])
        if math.isinf(number):
            self.faults.add(node, f"{node} is not a finite number. Write a smaller one.")
        return number

    def _level_path(self, node: Text) -> LevelPath | None:
        file, part = split_level_name(node)
        if "." not in node and not (node.place.file.parent / node[:200]).is_file():
            self.ldtk_names.append(node)
            found = LevelPath(node)
        else:
            before = dict(self.files)
            if (path := self.asset(text_at(file, node.place))) is None:
                return None
            # The next level is not one of this level's files, unless it is missing: then live reload waits for it.
            self.files = before
            found = LevelPath(f"{path}#{part}" if part else path)
        found.place = node.place
        return found

    def asset(self, node: Text) -> Any:
        """The file that the text names, from the folder of the file that it was written in."""
        written = (node.mark.name, str(node))
        if written not in self._assets:
            try:
                self._assets[written] = _FILE.validate_python(node)
            except ValidationError as error:
                self.files[(node.place.file.parent / node.replace("\\", "/")).absolute()] = None
                self.faults.add(node, error.errors()[0]["msg"].removeprefix("Value error, "))
                return None
        self.files[Path(self._assets[written])] = None
        return self._assets[written]
