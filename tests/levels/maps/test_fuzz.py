"""Whatever is done to a file, the outcome is a world or a LevelError."""

import json
import os
import re
import shutil
from pathlib import Path
from random import Random

import pytest

import tumble

ROUNDS = int(os.environ.get("TUMBLE_FUZZ", 60))
ODD = [None, True, -1, 0, 1, 3, 0.5, 2**31, 2**32, 10**30, 1e308, float("nan"), "", "x", "{x}", "..", "\0"]
ODD += ["[", "[1, 2]", "\ud800", "cave.tmx", "hero.json", "tiles.png", "#12", "zstd", "base64", [], {}, [[]]]
PARTS = [
    '<object gid="3221225476" type="hazard" rotation="30" x="9" y="9"/>',
    '<object type="walker" gid="4" width="5" height="9"/>',
    '<object width="4" height="9" name="a"><capsule/></object>',
    '<object><text wrap="1">{a}</text></object>',
    '<object template="cave.tsx"/>',
    '<property name="tag" type="list"><item value="a"/></property>',
    '<property name="hitbox" type="class"><properties><property name="size" value="1"/></properties></property>',
    '<chunk x="-16" y="0" width="2" height="1">1,2</chunk>',
    '<imagelayer repeatx="1"><image source="hero.png" trans="e04040"/></imagelayer>',
    '<group opacity="0.5"><layer width="1" height="1"><data><tile gid="1"/></data></layer></group>',
    '<tile id="7" width="3"><image source="hero.png"/></tile>',
    '<tileoffset x="3"/>',
]
WORDS = "infinite compression margin spacing gid rotation template visible tintcolor place data layers type"
WORDS += " objects properties tilerendersize class source offsetx parallaxx object polygon frames text"


def damaged_xml(text, random):
    odd = re.sub("[\0\ud800]", "", str(random.choice(ODD)))
    pattern, new = random.choice(
        [
            (r'(?<==")[^"]*', odd),
            (r"\d+", odd),
            (r' \w+="[^"]*"', ""),
            (r"(?=/?>)", f' {random.choice(WORDS.split())}="{odd}"'),
            (r"(?<=>)", random.choice(PARTS)),
            (r"<\w+[^<>]*/>", ""),
            (r"(?<=>)", f"<{random.choice(re.findall(r'<([a-z]+)', text))}/>"),
        ]
    )
    found = random.choice(list(re.finditer(pattern, text)) or [re.match("", text)])
    return text[: found.start()] + new + text[found.end() :]


def damaged_json(text, random):
    root = json.loads(text)
    holders = [root]
    for holder in holders:
        values = holder.values() if isinstance(holder, dict) else holder
        holders += [value for value in values if isinstance(value, dict | list) and value]
    if not (holder := random.choice(holders)):
        return text
    key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = random.choice(ODD)
    return json.dumps(root)


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("cave.tmx", "cave.yaml"),
        ("cave.tsx", "cave.yaml"),
        ("cave.tmj", "json.yaml"),
        ("hero.json", "cave.yaml"),
        ("world.ldtk", "shore.yaml"),
    ],
)
def test_a_damaged_file_gives_a_world_or_a_level_error(studio, name, level):
    shutil.copytree(Path(__file__).with_name("examples"), studio.folder, dirs_exist_ok=True)
    studio.write("json.yaml", (studio.folder / "cave.yaml").read_text().replace(".tmx", ".tmj"))
    path, random, outcomes = studio.folder / name, Random(name), set()
    original, damage = path.read_text(), damaged_xml if name.endswith("x") else damaged_json
    for _ in range(ROUNDS):
        text = original
        for _ in range(random.choice([1, 1, 2, 3])):
            text = damage(text, random)
        data = bytearray(text.encode())
        if random.random() < 0.1:
            data[random.randrange(len(data))] = random.randrange(256)
        path.write_bytes(data)
        try:
            tumble.load(studio.folder / level).step(2)
            outcomes.add("world")
        except tumble.LevelError as error:
            str(error).encode()
            outcomes.add("error")
    assert outcomes == {"world", "error"}
