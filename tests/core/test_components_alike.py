"""Every component has the same checks and the same live access, however it is stored."""

import copy
import dataclasses
import math

import pytest
from tools import stubs

import tumble
from tumble import Button, Color, Duration, Entity, GameError, Hitbox, Look, Shape, Text, TumbleError, Vec, component
from tumble.testing import relaunch
from tumble.world.builtin import KINDS


@component
class Drag:
    rate: float = 0.5
    charges: int = 3
    delay: Duration = 0.0
    glow: Color = (0, 0, 0, 255)
    way: Vec = Vec(0, 1)
    seen: list[str] = []  # noqa: RUF012
    target: Entity = None

    def __post_init__(self):
        self.total = 0


@component
class Owner:
    name: str


@pytest.fixture
def coin(world):
    return world.spawn(Drag(), Text("hi"), tag="coin", position=(10, 20), shape={"size": (8, 4)}, hitbox=True, health=3)


@pytest.mark.parametrize("key", [key for key, kind in KINDS.items() if kind.fields and not issubclass(kind.type, Vec)])
def test_every_built_in_refuses_a_field_that_it_lacks_and_a_value_of_the_wrong_type(play, key):
    world = play("{prefabs: {shot: {shape: red}}, vars: {n: hi}}")
    image = min(tumble.levels.bundled()["flappy"].parent.rglob("*.png"))
    needed = {"path": [[1, 1]], "spawner": "shot", "chase": "x", "text_input": "n", "jump": {"action": "space"}}
    needed |= {"sprite": image, "backdrop": image, "panel": image, "move": {"left": "a"}}
    part = getattr(world.spawn(**{key: needed.get(key, True)}), key)
    with pytest.raises(AttributeError, match="has no field 'nonsense'"):
        part.nonsense = 1
    for name in KINDS[key].fields:
        before = getattr(part, name)
        if name != "text":
            with pytest.raises(GameError, match=f"{key}"):
                setattr(part, name, 1j)
        assert getattr(part, name) == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("coin.text.colour = 'red'", "Did you mean 'color'"),
        ("coin.text.size = 'big'", "text.size: Input should be a valid number, not 'big'"),
        ("coin.text.size = '12'", "with no quotes"),
        ("coin.health.pionts = 1", "Did you mean 'points'"),
        ("coin.drag.rait = 1", "Did you mean 'rate'"),
        ("coin[Drag].rate = None", "drag.rate: Input should be a valid number"),
        ("coin.drag.charges -= 0.5", "declare it as `float`"),
        ("coin.add(Drag(rate='fast'))", "drag.rate"),
        ("coin.look.angel = 3", "Did you mean 'angle'"),
        ("coin.shape.colour", "Shape has no field 'colour'"),
        ("coin.look.opacity = 2", "less than or equal to 1"),
        ("coin.x", "coin.position.x"),
        ("coin.x += 1", "coin.position.x"),
        ("coin.pos = (1, 2)", "coin.position"),
        ("coin.angle = 3", "coin.look.angle"),
        ("coin.rate = 3", "coin.drag.rate"),
        ("coin.image = 'a.png'", "coin.sprite.image"),
        ("coin.kill()", "coin.destroy()"),
        ("coin.postion", "Did you mean 'position'"),
        ("coin.worth = 5", "declare a `@component`"),
        ("coin.name = 'x'", "given at spawn"),
        ("coin.sprite.frame = 1", "entity.add(Sprite(image=...))"),
    ],
)
def test_a_slip_names_the_cure_and_changes_nothing(world, coin, line, message):
    digest = world.digest()
    with pytest.raises(TumbleError) as raised:
        exec(line, {"coin": coin, "Drag": Drag})
    assert message in str(raised.value)
    assert world.digest() == digest


def test_values_are_written_in_any_form_that_a_level_takes(coin):
    coin.shape.fill = coin.text.color = coin.drag.glow = "red"
    coin.drag.delay, coin.drag.way = "30 ticks", (3, 4)
    assert coin[Shape].fill == coin[Text].color == coin[Drag].glow == (255, 0, 0, 255)
    assert (coin.drag.delay, coin.drag.way.length) == (0.5, 5)


def test_what_python_commonly_puts_in_a_field_is_kept_as_it_is(coin):
    drag, names = coin.drag, ["a"]
    drag.seen, drag.way, drag.rate, drag.target, drag.total, drag._note = names, coin.position, math.inf, coin, 4, 5
    drag.target, coin.text.text = None, 12
    coin.position.x = 7
    assert (drag.seen is names, drag.way, drag.target, coin.text.text) == (True, (7, 20), None, 12)
    assert "_entity" not in vars(drag) and dataclasses.replace(drag).rate == math.inf


def test_a_component_that_is_all_defaults_appears_when_written_to(world, coin):
    other = world.spawn(Owner("me"))
    digest, look = world.digest(), other.look
    assert (look.angle, other.drag.rate, bool(look), world.digest()) == (0, 0.5, False, digest)
    look.angle += 30
    look.angle += 30
    other.drag.seen.append("x")
    assert (other[Look].angle, other[Drag].seen, bool(look), other.owner.name) == (60, ["x"], True, "me")
    assert not hasattr(coin, "owner")


def test_a_whole_component_is_set_as_in_a_level(world, coin):
    coin.text, coin.gravity, coin.drag, coin.hitbox = "{score}", 100, {"rate": 2}, False
    assert (coin.text.text, coin.gravity.pull, coin.drag.rate, Hitbox in coin) == ("{score}", 100, 2, False)


def test_a_size_left_to_default_reads_as_the_one_in_effect(world, coin):
    ball, bare = world.spawn(hitbox={"radius": 5}, shape="red"), world.spawn(shape="red")
    assert (coin.hitbox.size, ball.shape.size, ball.hitbox.size, bare.shape.size) == (
        (8, 4),
        (10, 10),
        (10, 10),
        (32, 32),
    )
    bare.add(coin.hitbox)
    assert (bare.hitbox.size, copy.copy(coin.hitbox).size) == ((32, 32), None)
    ball.hitbox.size = (2, 3)
    assert ball.box == (0, 0, 2, 3)
    bird = tumble.load("flappy")["bird"]
    assert bird.sprite.size == bird.sprite.frame_size


def test_center_and_box(play):
    world = play("vars: {spot: null}\nsave: [spot]\nentities: [{name: a, position: [10, 20], hitbox: [8, 4]}]")
    a = world["a"]
    point = world.vars["spot"] = a.center
    point += (1, 1)
    assert (a.center, a.box, a.box.right, a.box.bottom) == ((14, 22), (10, 20, 8, 4), 18, 24)
    a.center = (0, 0)
    a.center.x += 5
    a.center += (0, 1)
    assert (a.position, relaunch(world).vars["spot"]) == ((1, -1), (14, 22))


def test_a_write_to_a_buttons_size_changes_where_it_is_clicked(world):
    button = world.spawn(Button("Go"), position=(0, 0))
    snapshot = world.snapshot()
    copy.copy(button.button).size = (5, 5)
    assert world.under(150, 30) == [button]
    world.restore(snapshot)
    button.button.size = (300, 100)
    assert world.under(250, 80) == [button]


def test_the_stub_for_editors_is_up_to_date():
    assert stubs.STUB.read_text("utf-8") == stubs.stub(), "run: python -m tools.stubs"


def test_dataclasses_replace_makes_a_component_that_is_no_entitys(world):
    box = world.spawn(shape={"fill": "red", "size": (4, 4)})
    blue = dataclasses.replace(box[Shape], fill="blue")
    assert box.shape.fill == (255, 0, 0, 255)
    assert box.add(blue) == Shape(fill=(0, 0, 255, 255), size=(4, 4))
