"""Finds the letters in a level that no font on this machine can draw."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tumble.core.errors import Fault, LevelError, Place
from tumble.core.files import shown
from tumble.core.kind import kind_of
from tumble.core.values import Asset
from tumble.core.variable import BINDING, bound_names
from tumble.levels.checking.faults import Faults
from tumble.levels.text.document import read_document
from tumble.levels.text.written_entities import scalars
from tumble.render.system_fonts import font_for
from tumble.rules.deeds import EntityChanges, NewEntity, VarValues
from tumble.ui.button import Button
from tumble.ui.dialogue_deeds import Say
from tumble.ui.text_input import TextInput
from tumble.visuals.measure import has_ink, lines_of
from tumble.visuals.text import Text
from tumble.world.level import Level

Fonts = frozenset[str | None]
"""Those that a text may be drawn in. A letter is missing only if it is for all of them."""
_LETTERED = [kind_of(cls) for cls in (Text, Button, TextInput)]
_MOST_NAMED = 8


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from _strings(part)


def _written(level: Level) -> Iterator[tuple[Any, Fonts]]:
    """Each value that may be shown."""
    deeds = [deed.fields for rule in level.rules for deed in rule.all_deeds]
    spawned = (each for deed in deeds if isinstance(deed, NewEntity) for each in deed.options.values())
    blueprints = [*level.entities, *level.prefabs.values(), *spawned]
    made = [blueprint.data[kind] for blueprint in blueprints for kind in _LETTERED if kind in blueprint.data]
    changes = [each for deed in deeds if isinstance(deed, EntityChanges) for each in deed.changes.values()]
    changed = [each.get(kind) or {} for each in changes for kind in _LETTERED]
    every = frozenset([level.font, *(f for fields in made + changed for f in _strings(fields) if isinstance(f, Asset))])

    def fonts(fields: Mapping[str, Any], otherwise: Fonts) -> Fonts:
        return frozenset([fields["font"]]) if isinstance(fields.get("font"), Asset) else otherwise

    usual = frozenset([level.font])
    texts = [(fields, fonts(fields, usual)) for fields in made] + [(fields, fonts(fields, every)) for fields in changed]
    spoken = [[d.text, d.speaker, [c.label for c in getattr(d, "choices", ())]] for d in deeds if isinstance(d, Say)]
    texts += [({"text": words}, frozenset([level.dialogue.font or level.font])) for words in spoken]
    by_var: dict[str, Fonts] = {}
    for fields, its_fonts in texts:
        yield fields, its_fonts
        for name in bound_names(fields):
            by_var[name] = by_var.get(name, frozenset()) | its_fonts
    for values in (level.vars, *(deed.values for deed in deeds if type(deed) is VarValues)):
        # A system may show any var.
        yield from ((v, by_var.get(name, every)) for name, v in values.items() if name in by_var or level.systems)
    yield (level.title, level.menu and level.menu.subtitle), usual
    for name, setting in level.settings.items():
        yield (setting.label or name, setting.choices), frozenset([None])


def _missing(level: Level) -> dict[str, list[str]]:
    """By the text that has them."""
    lacks: dict[tuple[str, Fonts], bool] = {}
    found = {}
    for text, fonts in {(text, fonts): None for value, fonts in _written(level) for text in _strings(value)}:
        drawn = "" if isinstance(text, Asset) else "".join(lines_of(BINDING.sub("", text)))
        # Pillow's own font, which is the last resort, has all of ASCII.
        letters = [letter for letter in dict.fromkeys(drawn) if not letter.isascii() and has_ink(letter)]
        for letter in letters:
            if (letter, fonts) not in lacks:
                lacks[letter, fonts] = all(font_for(letter, font).advance is None for font in fonts)
        if missing := [letter for letter in letters if lacks[letter, fonts]]:
            found[text] = missing
    return found


def _places(level: Level, path: Path, wanted: Mapping[str, object]) -> dict[str, list[Place]]:
    """Where each text is written. A level does not keep that, so its YAML files are read again."""
    places: dict[str, list[Place]] = {text: [] for text in wanted}
    for file in level.files:
        if (file == level.path and not level.in_python) or file.suffix.lower() in (".yaml", ".yml"):
            with suppress(LevelError):
                for scalar in scalars(read_document(shown(file, path), Faults())):
                    if scalar in places:
                        places[scalar].append(scalar.place)
    return {text: found or [getattr(text, "place", Place(path))] for text, found in places.items()}


def _message(letters: list[str]) -> str:
    named = [f"{letter!r} (U+{ord(letter):04X})" for letter in letters[:_MOST_NAMED]]
    more = f" and {len(letters) - _MOST_NAMED} more" if len(letters) > _MOST_NAMED else ""
    return (
        f"warning: no font on this machine has {', '.join(named)}{more}, so a box is drawn instead. "
        "Give the level a `font` that has every letter."
    )


def missing_letters(level: Level, path: Path) -> list[Fault]:
    """`path` is the level's, as the user wrote it."""
    missing = _missing(level)
    places = _places(level, path, missing) if missing else {}
    warnings = {Fault(place, _message(letters)) for text, letters in missing.items() for place in places[text]}
    return sorted(warnings, key=lambda fault: (fault.place.file, fault.place.line, fault.place.column, fault.message))
