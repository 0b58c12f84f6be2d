"""What has been read from an entity once stays true, whatever happens to the entity afterward."""

import pytest

from tumble import Look, Position, Text, TumbleError


@pytest.fixture
def dot(world):
    dot = world.spawn(position=(1, 2), look={"angle": 5}, text="a")
    dot.look.angle += 5
    assert (dot.alive, dot.position, dot.look.angle, dot.text.text) == (True, (1, 2), 10, "a")
    return dot


def test_it_follows_the_entity_when_the_world_grows(world, dot):
    look = dot.look
    for _ in range(200):
        world.spawn()
    look.angle, dot.position.x = 20, 7
    assert (dot[Look].angle, dot.look.angle, dot[Position].x) == (20, 20, 7)


def test_it_follows_a_restore(world, dot):
    snapshot, look = world.snapshot(), dot.look
    look.angle, dot.text.text, later = 20, "b", world.spawn()
    assert later.alive
    world.restore(snapshot)
    assert (look.angle, dot.text.text, later.alive) == (10, "a", False)


def test_a_component_that_is_replaced_or_removed_is_not_read_again(dot):
    look = dot.look
    dot.add(Text("b"))
    dot.remove(Look)
    assert (dot.text.text, bool(dot.look), dot.look.angle) == ("b", False, 0)
    with pytest.raises(TumbleError, match="no longer has a Look"):
        look.angle = 3


def test_it_never_reaches_the_entity_that_takes_over_its_row(world, dot):
    look = dot.look
    dot.destroy()
    assert (dot.alive, look.angle, dot.look.angle) == (False, 10, 10)
    world.step()
    other = world.spawn(position=(8, 9), look={"angle": 1})
    with pytest.raises(TumbleError, match="has been destroyed"):
        look.angle = 3
    dot.position.x = 0
    assert (other.look.angle, other.position, dot.position) == (1, (8, 9), (1, 2))


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 10**400, -0.1, 1.1])
def test_a_number_out_of_a_fields_range_is_refused(dot, value):
    with pytest.raises(TumbleError, match=r"look\.opacity"):
        dot.look.opacity = value


def test_bound_text_follows_its_var_however_it_came_to_be_bound(play):
    world = play("vars: {a: 0, b: 0}\nentities: [{name: first, text: '{a}'}]")
    world.vars["a"] = 1
    snapshot, first, second = world.snapshot(), world["first"], world.spawn(text="{a}")
    world.change(first, text="{b}")
    world.vars.update(b=3, a=2)
    assert (first.text.text, second.text.text) == ("3", "2")
    world.restore(snapshot)
    world.vars["a"] = 4
    assert first.text.text == "4"


def test_a_var_rule_hears_of_a_change_to_its_limit(play):
    rule = "{when: {var: {score: {above: '{best}'}}}, do: {add: {records: 1}}}"
    world = play(f"vars: {{score: 5, best: 9, records: 0}}\nrules: [{rule}]")
    world.step()
    world.vars["best"] = 1
    world.step()
    assert world.vars["records"] == 1


def test_an_override_at_spawn_is_for_that_entity_alone(play):
    world = play("prefabs: {dot: {shape: {fill: blue, radius: 3}}}")
    red = world.spawn("dot", shape={"fill": "red"}, look={"angle": 9})
    faint, plain = world.spawn("dot", look={"opacity": 0.5}), world.spawn("dot")
    assert (red.shape.fill, red.shape.radius, red.look.angle) == ((255, 0, 0, 255), 3, 9)
    assert (faint.shape.fill, faint.look.angle, Look in plain) == ((0, 0, 255, 255), 0, False)


def test_a_bad_field_spawns_nothing_and_changes_nothing(play):
    world = play("prefabs: {dot: {look: true}}\nentities: [{name: a, use: dot}]")
    digest, fields = world.digest(), {"angle": 3, "opacity": 2}
    with pytest.raises(TumbleError, match=r"look\.opacity"):
        world.spawn("dot", look=fields)
    with pytest.raises(TumbleError, match=r"look\.opacity"):
        world.change("a", look=fields)
    assert world.digest() == digest


def test_a_component_of_an_entity_that_has_gone_takes_writes_and_harms_nothing(world):
    first = world.spawn(text="a", health=3)
    text, health = first.text, first.health
    first.destroy()
    world.step()
    second = world.spawn(text="b", health=3)
    text.size, health.points = 40, 0
    assert (second.alive, second.text.size) == (True, 20)
