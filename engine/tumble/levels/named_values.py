"""A level's vars, settings and controls, and the keys that name them."""

from __future__ import annotations

from sys import intern
from typing import Any

from tumble.core.errors import GameError, unknown
from tumble.core.settings import Setting
from tumble.core.values import Keys, listed
from tumble.core.variable import DRAWS
from tumble.levels.checking.values import ANYTHING
from tumble.levels.text.includes import Sections
from tumble.levels.text.nodes import Text
from tumble.visuals.light import darkness_now


def read_values(sections: Sections) -> dict[str, Any]:
    """Reads the vars and the settings, and returns the vars."""
    checker, named = sections.checker, sections.named
    for name, node in named["vars"].items():
        before = sections.faults.count
        value = checker.convert(node, ANYTHING)
        if isinstance(value, dict) and value.keys() & DRAWS:
            cure = f"Draw it in a rule: {{when: start, do: {{set: {{{name}: ...}}}}}}."
            sections.faults.add(node, f"a var starts with a fixed value. {cure}")
        checker.values[intern(str(name))] = value if sections.faults.count == before else None
    variables = dict(checker.values)
    for name, node in named["settings"].items():
        if name in variables:
            sections.faults.add(name, f"{str(name)!r} is a var as well as a setting. Rename one.")
        if setting := checker.read(node, Setting, name):
            checker.settings[str(name)] = setting
        checker.values[str(name)] = setting and setting.default
    for name in (*named["vars"], *named["settings"]):
        if not name.isidentifier():
            cure = "Use letters, digits and _, starting with a letter, as in high_score."
            sections.faults.add(name, f"{str(name)!r} cannot be the name of a var or setting. {cure}")
    checker.know("var", checker.values)
    return variables


def read_darkness(sections: Sections) -> float | str:
    darkness: float | str = sections.key("darkness") or 0.0
    try:
        darkness_now(darkness, sections.checker.values)
    except GameError as error:
        sections.faults.add(sections.single["darkness"][1], str(error))
    return darkness


def read_controls(sections: Sections) -> dict[str, tuple[str, ...]]:
    written = sections.named["controls"]
    controls = {str(action): sections.checker.read(node, Keys, action) for action, node in written.items()}
    sections.checker.know("action", controls)
    return controls


def read_saved(sections: Sections, variables: dict[str, Any]) -> tuple[str, ...]:
    names: tuple[str, ...] = sections.key("save") or ()
    for name in listed(sections.single["save"][1]) if names else ():
        if name in sections.checker.settings:
            sections.faults.add(name, f"{name} is a setting, and those are always saved. Leave it out.")
        elif isinstance(name, Text) and name not in variables:
            sections.faults.add(name, unknown("var", str(name), variables))
    return names
