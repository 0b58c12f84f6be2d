"""A click takes what the picture shows under it."""

import random

import numpy as np
import pytest
import yaml
from PIL import Image

import tumble
from tumble import Look, Text

CAMERA = """
    size: [2000, 1000]
    camera: {follow: player, size: [400, 300], zoom: 2}
"""
PLAYER = "{name: player, position: [1100, 575]}"
"""It puts the view's top left at 1000, 500."""


def names(entities):
    return [entity.name for entity in entities]


def clicked(world, who, x, y):
    world.click(x, y)
    world.step()
    return names(world.clicked(who))


@pytest.mark.parametrize(
    ("older", "newer", "taken"),
    [
        ("", "", "newer"),
        ("layer: 1", "", "older"),
        ("layer: {front: true}", "layer: 9", "older"),
        ("hud: true", "layer: {front: true}", "older"),
        ("", "look: {visible: false}", "older"),
        ("", "look: {opacity: 0}", "older"),
    ],
)
def test_a_click_on_two_cards_takes_the_one_in_front(play, older, newer, taken):
    world = play(f"""
        prefabs: {{card: {{shape: red}}}}
        entities: [{{use: card, name: older, {older}}}, {{use: card, name: newer, {newer}}}]
        rules: [{{when: {{click: card}}, do: {{destroy: card}}}}]
    """)
    world.click(5, 5)
    world.step()
    assert {"older", "newer"} - {*names(world.tagged("card"))} == {taken}


def test_a_label_does_not_keep_a_click_from_the_button_behind_it(play):
    world = play("entities: [{name: button, shape: red}, {name: label, text: Go}]")
    assert names(world.under(5, 5)) == ["label", "button"]
    assert names(world.under(5, 5, "button")) == clicked(world, "button", 5, 5) == ["button"]


def test_a_click_from_python_presses_the_left_button_for_one_tick(play):
    world = play("""
        vars: {shots: 0}
        controls: {fire: mouse_left}
        rules: [{when: {press: fire}, do: {add: {shots: 1}}}]
    """)
    world.click(30, 40)
    world.step()
    assert world.pressed("mouse_left") and world.pointer == (30, 40)
    world.step()
    assert not world.held("mouse_left") and world.vars["shots"] == 1


@pytest.mark.parametrize(
    ("keys", "inside", "outside"),
    [
        ("hitbox: [10, 10], shape: {size: [40, 40]}", (10, 10), (11, 5)),
        ("hitbox: [10, 10], shape: red, look: {scale: 3, angle: 45}", (0, 0), (12, 5)),
        ("hitbox: {size: [10, 10], slope: up}", (5, 5), (4, 4)),
        ("shape: {radius: 10}", (10, 0), (1, 1)),
        ("shape: {size: [10, 10], offset: [50, 0]}", (55, 5), (5, 5)),
        ("shape: {size: [40, 10]}, look: {angle: 90}", (20, -15), (2, 5)),
        ("shape: {size: [10, 10]}, look: {scale: 3}", (-10, 20), (-11, 5)),
        ("shape: {size: [20, 20], fill: none, outline: red}", (10, 10), (21, 10)),
        ("bar: {value: 0}, anchor: center", (-60, 6), (61, 0)),
        ("text: {text: Start, align: right}", (-5, 10), (5, 10)),
        ("text: {text: Start, align: right}, hitbox: true", (-5, 10), (5, 10)),
    ],
)
@pytest.mark.parametrize(
    ("place", "to_level"),
    [
        ("position: [1050, 550]", lambda x, y: (1050 + x, 550 + y)),
        ("position: [100, 100], hud: true", lambda x, y: (1050 + x / 2, 550 + y / 2)),
        ("position: [550, 50], layer: {parallax: [0.5, 0]}", lambda x, y: (1050 + x, 550 + y)),
    ],
    ids=["level", "hud", "parallax"],
)
def test_a_thing_is_clicked_by_its_hitbox_or_else_its_picture(play, keys, inside, outside, place, to_level):
    world = play(f"{CAMERA}    entities: [{PLAYER}, {{name: it, {place}, {keys}}}]")
    assert clicked(world, "it", *to_level(*inside)) == ["it"]
    assert clicked(world, "it", *to_level(*outside)) == []


@pytest.mark.parametrize("hitbox", ["true", "false"])
def test_text_is_clicked_as_it_reads_now(play, hitbox):
    world = play(f"entities: [{{name: label, text: Go, hitbox: {hitbox}}}]")
    assert clicked(world, "label", 100, 10) == []
    world["label"][Text].text = "Go on and on and on"
    assert clicked(world, "label", 100, 10) == ["label"]


def test_what_has_no_size_or_no_finite_place_is_not_under_the_pointer(play):
    world = play("entities: [{position: [0, 0]}, {text: ''}, {shape: red, look: {scale: 0}}, {name: it, bar: {}}]")
    world["it"].position.x = float("nan")
    assert world.under(0, 0) == world.under(16, 16) == world.under(float("inf"), float("nan")) == []


@pytest.mark.parametrize("side", [3, 80])
@pytest.mark.parametrize(
    ("keys", "inside", "outside"),
    [
        ("shape: {size: [10, 10], offset: [0, -14]}", (5, -10), (5, -2)),
        ("shape: {radius: 8}", (8, 8), (1, 1)),
        ("shape: {size: [16, 16]}, hitbox: [4, 4]", (2, 2), (8, 8)),
        ("solid: true, hitbox: {size: [16, 16], slope: down}", (2, 12), (12, 2)),
    ],
)
def test_scenery_is_clicked_alike_in_a_small_map_and_a_large_one(play, side, keys, inside, outside):
    rows = yaml.safe_dump(["#" * side] * side, default_flow_style=True, width=1e9).strip()
    world = play(f"prefabs: {{rock: {{{keys}}}}}\nmap: {{tile: 16, legend: {{'#': rock}}, rows: {rows}}}")
    (rock,) = world.under(32 + inside[0], 16 + inside[1])
    assert rock.position == (32, 16) and rock.matches("rock")
    assert world.under(32 + outside[0], 16 + outside[1]) == []
    rock.destroy()
    assert world.under(32 + inside[0], 16 + inside[1]) == []


def random_entity(rng, color, folder):
    def pair(low, high):
        return [rng.uniform(low, high), rng.uniform(low, high)]

    entity = {"anchor": rng.choice(["top_left", "center"]), "layer": {"order": rng.randint(-1, 1)}}
    entity["layer"]["front"] = rng.random() < 0.2
    look = {"angle": rng.choice([0, rng.uniform(-400, 400)]), "scale": pair(0.5, 2), "visible": rng.random() < 0.9}
    look |= {"flip_x": rng.random() < 0.3, "flip_y": rng.random() < 0.3}
    parts = rng.sample(["shape", "sprite", "bar"], rng.randint(1, 3)) if rng.random() < 0.8 else []
    if "shape" in parts:
        form = rng.choice([{"radius": rng.uniform(5, 25)}, {"size": pair(10, 50), "corner_radius": rng.choice([0, 9])}])
        entity["shape"] = {"fill": color, "offset": pair(-20, 20), **form}
    if "sprite" in parts:
        Image.new("RGB", (8, 8), color).save(folder / f"{color[1:]}.png")
        entity["sprite"] = {"image": f"{color[1:]}.png", "size": pair(10, 50), "offset": pair(-20, 20)}
    if "bar" in parts:
        entity["bar"] = {"size": pair(10, 50), "value": 0.5, "fill": color, "back": color}
    if parts:
        entity["look"] = look
    else:
        slopes = [{"size": pair(20, 60), "slope": slope} for slope in ("up", "down", "ceiling_up", "ceiling_down")]
        entity |= {"shape": {"fill": color}, "hitbox": rng.choice([{"radius": 15}, *slopes]) | {"offset": pair(-9, 9)}}
    return entity


@pytest.mark.parametrize("seed", range(8))
def test_what_is_under_the_pointer_is_what_the_picture_shows(tmp_path, screenshot, seed):
    rng = random.Random(seed)
    zoom, entities = rng.choice([0.75, 1, 2.5]), [{"name": "player", "position": [1100.3, 575.6]}]
    left, top = 1100.3 - 200 / zoom, 575.6 - 150 / zoom
    for number in range(1, 25):
        entity = random_entity(rng, f"#{10 * number:02x}{rng.randrange(256):02x}{seed:02x}", tmp_path)
        x, y, (across, down) = rng.uniform(0, 400), rng.uniform(0, 300), rng.choice([(1, 1), (1, 1), (0.5, 0.1)])
        entity["layer"]["parallax"], entity["hud"] = [across, down], rng.random() < 0.25
        entity["position"] = [x, y] if entity["hud"] else [left * across + x / zoom, top * down + y / zoom]
        entities.append(entity | {"name": f"n{number}"})
    level = {"size": [2000, 1000], "background": "black", "pixel_art": True, "entities": entities}
    level["camera"] = {"follow": "player", "size": [400, 300], "zoom": zoom}
    (tmp_path / "level.yaml").write_text(yaml.safe_dump(level))
    world = tumble.load(tmp_path / "level.yaml")
    picture, seen = np.asarray(screenshot(world)), []
    for _ in range(1500):
        x, y = rng.randrange(2, 398), rng.randrange(2, 298)
        # Edges are smoothed, and rounded to whole pixels.
        if (picture[y - 2 : y + 3, x - 2 : x + 3] == picture[y, x]).all():
            shown = [f"n{picture[y, x, 0] // 10}"] if picture[y, x, 0] else []
            assert names(world.under(*world.view.to_level(x + 0.5, y + 0.5)))[:1] == shown, (x, y)
            seen += shown
    assert len(set(seen)) > 10


@pytest.mark.parametrize("seed", range(6))
def test_text_is_under_the_pointer_wherever_its_letters_are(play, screenshot, seed):
    rng = random.Random(seed)
    world = play(f"{CAMERA}    background: black\n    entities: [{PLAYER}]")
    hud = seed % 2 == 0
    text = {"text": "HOW\nNOW", "size": 30 if hud else 15, "align": ["left", "center", "right"][seed % 3]}
    anchor = "center" if seed > 3 else "top_left"
    label = world.spawn(position=(200, 120) if hud else (1100, 560), text=text, anchor=anchor, hud=hud)
    label.add(Look(angle=rng.uniform(0, 360), scale=(rng.uniform(0.8, 1.5), rng.uniform(0.8, 1.5)), flip_x=seed > 2))
    ink = np.argwhere(np.asarray(screenshot(world))[:, :, 0] > 200)[:, ::-1]
    assert len(ink) > 300
    assert all(world.under(*world.view.to_level(x + 0.5, y + 0.5)) == [label] for x, y in ink[::7].tolist())
    hits = [(x, y) for x in range(0, 400, 8) for y in range(0, 300, 8) if world.under(*world.view.to_level(x, y))]
    assert max(np.hypot(*(ink - hit).T).min() for hit in hits) < 25
