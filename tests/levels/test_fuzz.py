"""Whatever is done to a level's file, the outcome is a world or a LevelError."""

import os
import random
import re
from pathlib import Path

import pytest
from PIL import Image

import tumble
from tumble.levels.keys import HINTS
from tumble.world.builtin import KINDS
from tumble.world.builtin_deeds import DEEDS

ROUNDS = int(os.environ.get("TUMBLE_FUZZ_ROUNDS", 150))
SAMPLE = Path(__file__).with_name("everything.yaml").read_text("utf-8")
WORDS = [*KINDS, *DEEDS, *HINTS, *(field for kind in KINDS.values() for field in kind.fields)]
VALUES = [
    *("", "~", "true", "false", "no", "0", "-1", "1.5", "1e308", "1e999", ".nan", "9" * 30, "2147483648"),
    *("[]", "{}", "[[]]", "[1]", "[1, 2]", "[a, b]", "[~, ~]", "{a: 1}", "{x: 1}", "[{}]", '""', '"\\0"'),
    *('"{score}"', '"{mode}"', '"{bag}"', '"{nope}"', '"{"', "{between: [1, 2]}", "{between: []}", "*base"),
    *("{one_of: [[], {}]}", "{one_of: [1, a]}", "{one_of: 3}", "0 ticks", "sheet.png", "level.yaml", "."),
    *("coin", "player", "start", "é", "x" * 300, '"#"', "{use: coin}", "[restart]", "{between: [1, 1e20]}"),
]
TOKEN = re.compile(r'"[^"\n]*"|[\w.-]+|\[[^\[\]{}\n]*\]|\{[^\[\]{}\n]*\}')


def change_tokens(chance):
    text = SAMPLE
    for _ in range(chance.randint(1, 2)):
        start = chance.randrange(len(text) - 20)
        found = TOKEN.search(text, text.rfind(" ", 0, start) + 1)
        is_key = text[found.end() : found.end() + 1] == ":"
        text = text[: found.start()] + chance.choice(WORDS if is_key else VALUES) + text[found.end() :]
    return text.encode()


def change_lines(chance):
    lines = SAMPLE.splitlines()
    for _ in range(chance.randint(1, 3)):
        line = lines.pop(chance.randrange(len(lines)))
        for _ in range(chance.randint(0, 2)):
            lines.insert(chance.randrange(len(lines)), chance.choice([line, line[2:], "  " + line]))
    return "\n".join(lines).encode()


def change_bytes(chance):
    data = bytearray(SAMPLE.encode(chance.choice(["utf-8", "utf-8", "utf-8", "utf-16"])))
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data))
        data[at : at + chance.randint(0, 2)] = bytes([chance.choice(b"#&*!|>%@`'\"{}[],:-?\\ \t\r\n\0\xff")])
    return bytes(data[: chance.choice([None, None, chance.randrange(len(data))])])


@pytest.mark.parametrize("change", [change_tokens, change_lines, change_bytes])
def test_a_damaged_level_gives_a_world_or_a_level_error(change, tmp_path):
    Image.new("RGBA", (32, 8)).save(tmp_path / "sheet.png")
    path, worlds = tmp_path / "level.yaml", 0
    for seed in range(ROUNDS):
        path.write_bytes(change(random.Random(seed)))
        try:
            tumble.load(path)
            worlds += 1
        except tumble.LevelError as error:
            assert error.faults and str(error)
        except Exception as error:
            error.add_note(f"with seed {seed}")
            raise
    assert 0 < worlds < ROUNDS
