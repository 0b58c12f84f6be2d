"""The JSON Schema of a level, from the same definitions that the loader checks.

It is draft 7, which editors know best. It cannot know a level's names or files, so `tumble check` finds more.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from tumble.core.deeds import DeedType
from tumble.core.kind import Kind, kind_of
from tumble.core.vector import Vec
from tumble.levels.checking.forms import written_name
from tumble.levels.docstrings import field_docs, summary
from tumble.levels.entities import ENTITY_KEYS
from tumble.levels.keys import HINTS, LevelKeys
from tumble.levels.rules import RULE_KEYS
from tumble.levels.spawns import SPAWN_KEYS, SpawnCount
from tumble.levels.systems import Code
from tumble.rules.conditions import Condition
from tumble.rules.deeds import EntityChanges, NewEntity, VarValues
from tumble.rules.rule import when_form
from tumble.ui.dialogue_deeds import CHOICE_KEYS

Schema = dict[str, Any]
_WORD: Schema = {"type": ["string", "number", "boolean"]}
"""Where text is wanted, `7` and `no` are text."""


class _Generator(GenerateJsonSchema):
    def dataclass_schema(self, schema: Any) -> Schema:
        return {"kind": _Named(schema["cls"])}

    def handle_invalid_for_json_schema(self, schema: Any, error_info: str) -> Schema:
        return {}


class _Named(str):
    """A class's name that remembers the class, and passes through pydantic as text."""

    cls: type

    def __new__(cls, named: Any) -> _Named:
        name = super().__new__(cls, getattr(named, "__name__", named))
        name.cls = named
        return name


def plain_schema(hint: Any) -> Schema:
    """Pydantic's schema of a field's type. A dataclass within it is `{"kind": name}`."""
    adapter: TypeAdapter[Any] = TypeAdapter(list[hint], config=ConfigDict(arbitrary_types_allowed=True))
    schema = adapter.json_schema(schema_generator=_Generator)

    def inlined(part: Any, within: tuple[str, ...] = ()) -> Any:
        if isinstance(part, dict) and (name := part.get("$ref", "").rpartition("/")[2]):
            return {} if name in within else inlined(schema["$defs"][name], (*within, name))
        if isinstance(part, dict):
            return {key: inlined(value, within) for key, value in part.items()}
        return [inlined(item, within) for item in part] if isinstance(part, list) else part

    return inlined(schema["items"])  # type: ignore[no-any-return]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _object(properties: Mapping[str, Schema], **more: Any) -> Schema:
    return {"type": "object", "properties": dict(properties), "additionalProperties": False, **more}


def _described(schema: Schema, description: str | None) -> Schema:
    # Draft 7 ignores whatever is beside a $ref.
    schema = {"allOf": [schema]} if "$ref" in schema else schema
    return schema | {"description": description} if description else schema


class _Builder:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}

    def field(self, hint: Any, varies: bool = False) -> Schema:
        return self._widened(plain_schema(hint), varies)

    def _widened(self, schema: Schema, varies: bool) -> Schema:
        """With what a level may write besides. If it `varies`, that includes draws and vars."""
        if "kind" in schema:
            return self.kind(kind_of(schema["kind"].cls), varies)
        if "part" in schema:
            return _ref(schema["part"])
        wide = dict(schema)
        if "anyOf" in wide:
            wide["anyOf"] = [self._widened(option, varies) for option in wide["anyOf"]]
            return wide
        for key in ("items", "additionalProperties"):
            if isinstance(wide.get(key), dict):
                wide[key] = self._widened(wide[key], varies)
        options = [wide]
        if "prefixItems" in wide:
            parts = wide["items"] = [self._widened(part, varies) for part in wide.pop("prefixItems")]
            if [part.get("type") for part in schema["prefixItems"]] == ["number"] * 2:
                options.append(_object(dict(zip("xy", parts, strict=True))))
        if wide.get("type") == "string" and not wide.keys() & {"enum", "pattern", "const"}:
            wide |= _WORD
        options += [_ref("varying")] if varies else []
        return {"anyOf": options} if len(options) > 1 else wide

    def kind(self, kind: Kind, varies: bool = False) -> Schema:
        """The long form and the short ones. A component may leave any field to its prefab."""
        name = f"{kind.type.__qualname__.rpartition('>.')[2]}{'' if varies else '.fixed'}"
        if name not in self.definitions:
            self.definitions[name] = {}
            docs = field_docs(kind.type)
            fields = {key: self.field(kind.hints[key], varies) for key in kind.fields}
            described = {key: _described(schema, docs.get(key)) for key, schema in fields.items()}
            if issubclass(kind.type, Vec):
                short = [self.field(tuple[float, float], varies)]
            else:
                short = [{"allOf": [first, _ref("short")]} for first in list(fields.values())[:1]]
                for field in dataclasses.fields(kind.type):
                    if field.init and isinstance(field.default, bool | int | float | str):
                        described[field.name] = described[field.name] | {"default": field.default}
            written = {written_name(key): schema for key, schema in described.items()}
            self.definitions[name] = {"anyOf": [_object(written), *short, {"type": "boolean"}]}
        return _described(_ref(name), summary(kind.type))

    def deed(self, deed: DeedType, entity: Mapping[str, Schema], components: Mapping[str, Schema]) -> Schema:
        if issubclass(cls := deed.kind.type, VarValues):
            schema: Schema = {"type": "object"}
        elif cls is EntityChanges:
            schema = {"type": "object", "additionalProperties": _object(components)}
        elif cls is NewEntity:
            more = {"at": _WORD, "count": self.field(SpawnCount)}
            keys = {key: _described(more[key], text) for key, text in SPAWN_KEYS.items()}
            prefabs = [_WORD, _object({"one_of": {"type": "array", "minItems": 1, "items": _WORD}})]
            keys["use"] = _described({"anyOf": prefabs}, ENTITY_KEYS["use"])
            schema = {"anyOf": [*prefabs, _object({**entity, **keys})]}
        else:
            schema = self.kind(deed.kind, varies=deed.varies)
        return _described({"anyOf": [schema, {"type": "null"}]} if deed.may_be_bare else schema, deed.doc)


def level_schema(code: Code | None = None) -> Schema:
    """With the components, deeds and events of a level's systems file."""
    builder, code = _Builder(), code or Code()
    components = {key: builder.kind(kind, varies=True) for key, kind in code.kinds.items()}
    entity = {key: _described(_WORD, text) for key, text in ENTITY_KEYS.items()} | components
    deeds = {word: builder.deed(deed, entity, components) for word, deed in code.deeds.items()}
    builder.kind(kind_of(when_form(tuple(code.events.values()))))
    bare_events = ["start", *(name for name, event in code.events.items() if not event.built_in)]
    rule = {
        "when": {"anyOf": [{"enum": bare_events}, builder.definitions["when.fields.fixed"]["anyOf"][0]]},
        "if": builder.field(Condition),
        "do": {"anyOf": [_ref("deed"), {"type": "array", "items": _ref("deed")}]},
    }
    docs = field_docs(LevelKeys)
    keys = {key: builder.field(hint) for key, hint in HINTS.items()}
    for key in ("vars", "settings", "controls", "prefabs", "entities", "rules"):
        keys[key]["type"] = [keys[key]["type"], "null"]
    drawn = {
        "between": {"type": "array", "minItems": 2, "maxItems": 2, "description": "Drawn at spawn."},
        "one_of": {"type": "array", "minItems": 1, "description": "One of these, drawn at spawn."},
    }
    bound = {"type": "string", "pattern": "\\{.+\\}", "description": "Follows a var or setting."}
    choice_keys = rule | {"again": {"type": "boolean"}}
    choice = _object({key: _described(choice_keys[key], text) for key, text in CHOICE_KEYS.items()})
    shared = {
        "entity": _object(entity),
        "rule": _object({k: _described(rule[k], text) for k, text in RULE_KEYS.items()}, required=["when", "do"]),
        "deed": {"anyOf": [_object(deeds), {"enum": [word for word, deed in code.deeds.items() if deed.may_be_bare]}]},
        "choices": {"type": "object", "additionalProperties": {"anyOf": [rule["do"], choice, {"type": "null"}]}},
        "varying": {"anyOf": [bound, _object(drawn, minProperties=1, maxProperties=1)]},
        "short": {"anyOf": [{"not": {"type": "object"}}, _ref("varying")]},
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Tumble level",
        "description": summary(LevelKeys),
        **_object({key: _described(schema, docs[key]) for key, schema in keys.items()}),
        "patternProperties": {"^x-": {"description": "Ignored: a place for anchors and notes."}},
        "definitions": shared | builder.definitions,
    }
