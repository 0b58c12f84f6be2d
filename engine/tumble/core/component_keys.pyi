# Written by `python -m tools.stubs`.
# ruff: noqa: E501
# fmt: off
from typing import Any, Literal

class _Anchor:
    'Which point of the entity its position is.'
    point: Literal['top_left', 'center']
    'The top-left corner of its box, or the centre.'

class _Tag:
    'Words that rules and systems find the entity by.'
    names: tuple[str, ...] | Any
    "One tag or a list. They add to those of the entity's prefab."

class _Hitbox:
    'The area that touches and collides. It is also the default size of a shape.'
    size: tuple[float, float] | Any
    "Width and height in pixels. By default, the size of the entity's sprite or shape."
    offset: tuple[float, float] | Any
    "How far it is shifted from the entity's position."
    radius: float | None
    'Makes it a circle. The position is still the top-left corner of the box around it.'
    slope: Literal['up', 'down', 'ceiling_up', 'ceiling_down'] | None
    'Makes it half of its box: a floor or ceiling that goes up or down from left to right.'

class _Gravity:
    'Pulls the entity down.'
    pull: float
    'Pixels a second squared. Free flight follows the exact parabola.'
    max_speed: float | None
    'The fastest that it falls, in pixels a second.'
    speed: float | None
    'Makes it fall at this constant speed instead, except during a jump.'

class _Solid:
    'Bodies stop against it. With a velocity it is a moving platform, which carries and pushes them.'
    kind: Literal['full', 'one_way']
    'A one-way solid only stops bodies that come down on top of it.'
    blocks: Any
    'The names or tags of the bodies that it stops. By default, all.'
    aim: float
    'Makes it a paddle: a ball leaves the middle of a long side straight, and its ends at this many degrees.'

class _Body:
    'Stops at solids. Without one, an entity passes through them and only touches.'
    response: Literal['slide', 'bounce']
    'What it does on meeting a solid.'
    bounciness: float
    'How much of its speed into a solid a bounce gives back.'
    speed: float | None
    'Makes it leave every bounce at this speed, even after a fast paddle has sped it up.'

class _Edges:
    "What happens at the bounds of the level. `bounce` and `clamp` act when the entity's box reaches a bound; `wrap` and `destroy` once it is wholly past and moving outward; `open` does nothing."
    default: Literal['bounce', 'clamp', 'wrap', 'destroy', 'open'] | None
    'What happens on the sides that are not given their own.'
    left: Literal['bounce', 'clamp', 'wrap', 'destroy', 'open'] | None
    'What happens on the left.'
    right: Literal['bounce', 'clamp', 'wrap', 'destroy', 'open'] | None
    'What happens on the right.'
    top: Literal['bounce', 'clamp', 'wrap', 'destroy', 'open'] | None
    'What happens at the top.'
    bottom: Literal['bounce', 'clamp', 'wrap', 'destroy', 'open'] | None
    'What happens at the bottom.'
    bounds: tuple[float, float, float, float] | None
    "Left, top, right and bottom, to use in place of the level's."

class _Move:
    'Sets the velocity from the keys. An axis that is given no action is left alone.'
    speed: float
    'Pixels a second.'
    left: str | Any | None
    'The action or key that moves it left.'
    right: str | Any | None
    'The action or key that moves it right.'
    up: str | Any | None
    'The action or key that moves it up.'
    down: str | Any | None
    'The action or key that moves it down.'
    acceleration: float | None
    'Pixels a second squared, for speeding up and slowing down. By default it starts and stops at once.'
    even_diagonals: bool
    'Keeps it from being faster on a diagonal.'
    corner: float
    'Seen from above, a body slips round a corner that it clips by this many pixels or fewer, as into a doorway.'

class _Jump:
    'Jumps from the ground when its action is pressed.'
    action: str | Any
    'The action or key that jumps.'
    height: float
    'Height of a full jump, in pixels.'
    short_hop: float
    'The share of its upward speed that it keeps when the action is let go early. 1 makes every jump full.'
    ledge_grace: float | Any
    'How long after leaving a ledge a jump still works.'
    buffer: float | Any
    'How long before landing a press still counts.'
    air_jumps: int
    'How many more jumps it has before it lands.'
    corner: float
    'Its head slips around a corner that it clips by this many pixels or fewer.'
    drop: str | Any | None
    'The action or key that drops it through a one-way platform.'
    speed: float | None
    "Where gravity is a constant speed, every jump is full and rises at this one. By default, gravity's."

class _Patrol:
    'Walks until it meets a wall or a ledge, then turns.'
    speed: float
    'Pixels a second.'
    heading: Literal['left', 'right']
    'Which way it is going.'
    turn_at_ledges: bool
    'If false, it walks off them.'

class _Path:
    'Steers the entity from point to point. With `solid`, it is a platform that carries and pushes.'
    points: Any
    'Where it goes, measured from where it starts.'
    speed: float
    'Pixels a second.'
    then: Literal['reverse', 'loop', 'stop']
    'At the last point: go back the way it came, go straight to the start, or stay.'
    wait: float | Any
    'How long it rests at each point.'

class _Chase:
    'Goes to a target by the shortest way round the solids. If there is no way, it gets as near as it can. With `gravity`, it only walks left or right, toward the nearest.'
    who: str | Any
    'A name or tag. Of several, it goes to the one with the shortest way.'
    speed: float
    'Pixels a second.'
    within: float | None
    'It waits unless a target is this near, from centre to centre in a straight line.'
    stop_at: float
    'It stops when the way that is left is this short, as an archer would.'
    on: bool | Any
    'While false, it leaves the velocity alone.'
    sight: bool
    'It only sets out when no solid hides the nearest target. It then follows round corners, while `within` range.'

class _Spacing:
    'Keeps its centre apart from others that have this, softly. It is never pushed into a solid.'
    distance: float
    'About how far, in pixels. For two that differ, it is the mean.'

class _Pushable:
    'Moves when it is walked into: straight left, right, up or down, or with `gravity`, only left or right.'
    speed: float
    'Pixels a second. Without `step`, it goes no faster than what pushes it.'
    step: float | None
    'Makes each push move it this far, such as one tile. By default it moves for as long as it is pushed.'
    by: Any
    'The names or tags of the bodies that can push it. By default, those with `move`.'

class _Facing:
    'Remembers the way that it last went. Its spawner fires that way, and what is `oriented` turns with it.'
    angle: float
    'Degrees clockwise: 0 is right, 90 down, 180 left and 270 up.'
    ways: Literal[2, 4, 8, 360]
    'How many ways it can face. With `gravity` there are two, left and right.'

class _Oriented:
    'Turns it the way that its owner faces or aims: what it is attached to, spawned `at`, or fired by. Write it as it is when the owner faces right, with its position or offset from centre to centre. Its velocity and picture turn too, and its hitbox by quarter turns. For left, it is mirrored.'

class _Attach:
    'Keeps the entity at an offset from another, and destroys it when that one goes.'
    to: str | Any | None
    'A name or tag; of several, the oldest. If a rule spawns this `at` one of them, or there is no `to`, that one.'
    offset: tuple[float, float] | Any | None
    "From the other's position; if `oriented`, centre to centre. By default, where it is when they are joined."

class _Spawner:
    "Spawns a prefab again and again, at its own position plus the prefab's."
    prefab: str | Any
    'What it spawns.'
    every: float | Any
    'The time between spawns, and before the first.'
    up_to: float | Any | None
    'Makes each time after the first a random one, from `every` up to this.'
    first: float | Any | None
    'The time before the first spawn, if that differs.'
    offset: tuple[float, float] | Any
    'Where, measured from its position. With `aim` or `facing`, from centre to centre. It turns as `angle` does.'
    while_held: str | Any | None
    'Makes it a gun: it fires as soon as this action is held, and `every` is the time to reload.'
    limit: int
    'How many times it fires in all. 0 is no limit. Once spent, a `change` to it that is no rise starts it anew.'
    on: bool | Any
    'While false, it and its timer stand still.'
    count: int
    'How many it spawns each time.'
    speed: float
    "Launches them at this many pixels a second, on top of the prefab's velocity."
    angle: float
    "Which way, in degrees, on top of the spawner's `aim`, `facing` or `look`."
    spread: float
    'Fans them evenly over this many degrees.'
    turn: float
    'Degrees added to the angle each time it fires.'
    aim_ahead: bool
    'Keeps `angle` pointing the way that the entity last moved.'
    aim: str | Any | None
    'A name or tag. It fires from its centre at the nearest, and holds its fire while there is none.'
    within: float | None
    'How near that one must be, from centre to centre.'
    lead: bool
    'Aims at where the target will be when a shot at `speed` gets there.'

class _Lifetime:
    'Destroys the entity after a time.'
    duration: float | Any
    'How long it lives.'

class _Health:
    "What a rule's `hurt` takes away. The entity is destroyed when none is left."
    points: int | float | Any
    "How much it has. With `var`, this sets the var at spawn; leave it out to go on from the var's value."
    invulnerable: float | Any
    'How long it is safe, and blinks, after being hurt.'
    var: str | Any | None
    'A var that holds the points, for text, bars and the next level. If it falls to 0, the entity is destroyed.'
    safe_until: int
    'The tick on which it can next be hurt.'

class _Portal:
    'Takes the player who touches it to another room, with every var. It is tagged `portal`.'
    level: str | Any | None
    "A level's file, a map's file, or a level of the same LDtk world. With none, it leads to `at` in this room."
    at: str | None
    'The name or tag of what to stand on there. By default, the player starts where that room says.'
    who: str | Any
    'The name or tag of what goes through it.'
    fade: float | Any
    'How long the picture takes to fade out, and then in.'

class _Remember:
    'On coming back to the level, and in a saved game, the entity is as it was left: gone, moved or changed.'

class _Shape:
    'A rectangle, circle, slope, line or polygon. With no size of its own it takes the size and form of the hitbox.'
    fill: tuple[int, int, int, int] | Any
    'The colour inside. `none` leaves only the outline.'
    size: tuple[float, float] | Any
    'Width and height in pixels. By default, those of the hitbox, or else 32 x 32.'
    radius: float | None
    'Makes it a circle.'
    corner_radius: float
    "Rounds a rectangle's corners."
    outline: tuple[int, int, int, int] | Any
    'The colour of a line just inside its edge.'
    outline_width: float
    'The thickness of that line, in pixels.'
    offset: tuple[float, float] | Any
    "How far it is shifted from the entity's position."
    points: Any | None
    'Makes it a polygon, or with two, a line: `[[0, 0], [80, 20]]`. They are in pixels from the position.'
    closed: bool
    'False makes a line through all the points. A line has the colour of `outline`, or else of `fill`.'

class _Sprite:
    'An image, or one frame of a sheet.'
    image: str | Any
    "A PNG, JPEG, GIF, BMP, WebP or Aseprite file, or a sheet's JSON or XML."
    frame_size: tuple[float, float] | Any | None
    'Cuts the image into frames of this size, counted from 0 left to right and then down.'
    frame: int | Any
    'Which frame shows: its number, or its name in the sheet.'
    size: tuple[float, float] | Any
    'The size to draw it at. By default, that of the frame.'
    offset: tuple[float, float] | Any
    "How far it is shifted from the entity's position."
    frames: Any
    "For a sheet that is not a grid: each frame's x, y, width and height, then its x and y in `frame_size`."

class _Animation:
    "Changes the sprite's frame as time passes."
    frames: Any
    "The frames' numbers or names, or how many to take from the start of the sheet."
    every: float | Any
    'How long each frame shows.'
    then: Literal['loop', 'hold', 'destroy', 'resume']
    'What happens after the last frame.'
    clips: Any | None
    'Named runs of frames. Those called idle, run, jump and fall are chosen by how the entity moves, and left, right, up and down by the way that it last moved. Join the two for more: `idle_left`.'
    play: str | None
    'The clip to show, whatever the entity does. Setting it again replays a clip that has reached its last frame.'
    face: Literal['left', 'right'] | None
    'Which way the art faces. The sprite is then mirrored to face the way it moves.'

class _Backdrop:
    'An image that repeats across the view, behind the other things on its layer.'
    image: str | Any
    'The image file.'
    scroll: tuple[float, float] | Any
    'Pixels a second.'
    repeat: Literal['x', 'y', 'both', 'none']
    'Which ways it repeats.'

class _Text:
    'Writing. `{name}` shows a var or setting, and stays up to date.'
    text: str
    'What it says. It may have several lines.'
    size: float
    'The height of the letters, in pixels.'
    color: tuple[int, int, int, int] | Any | None
    "By default black or white, whichever shows on the level's background."
    align: Literal['left', 'center', 'right']
    "Which end of each line is at the entity's x."
    bold: bool
    'Heavier letters.'
    outline: tuple[int, int, int, int] | Any
    'An edge around the letters, to keep them readable over art.'
    font: str | Any | None
    "A TrueType or OpenType file. By default, the level's `font`."
    wrap: float | None
    'Breaks it into lines no wider than this, in pixels.'

class _Bar:
    'A meter, such as a health bar.'
    value: float
    'How full it is. Usually bound to a var: `"{health}"`.'
    max: float
    'The value of a full bar.'
    size: tuple[float, float] | Any
    'Width and height in pixels.'
    fill: tuple[int, int, int, int] | Any
    'The colour of the full part.'
    back: tuple[int, int, int, int] | Any
    'The colour of the empty part.'

class _Panel:
    'An image stretched to any size from nine slices, so that its corners keep their shape. It keeps the pointer from what is behind it.'
    image: str | Any
    'The image file.'
    size: tuple[float, float] | Any
    'Width and height in pixels.'
    border: tuple[int, int, int, int] | Any | None
    'The edge that does not stretch, in pixels: one number, or left, top, right, bottom. By default a third.'
    scale: float
    'Enlarges the border, as for pixel art.'

class _Light:
    "A soft pool of light round the entity's centre. It shows in a level with `darkness`."
    radius: float
    'Where it has faded to nothing, in pixels.'
    color: tuple[int, int, int, int] | Any
    'What it lights takes on this colour.'
    strength: float
    'Less is dimmer. More widens the bright middle.'
    flicker: float
    "How much of its radius comes and goes, as a flame's does. Try 0.1."
    offset: tuple[float, float] | Any
    'How far it is shifted from the centre.'

class _Look:
    'Turns, scales, tints or hides what the entity shows.'
    angle: float
    'Degrees clockwise.'
    scale: tuple[float, float] | Any
    'One number, or one for x and one for y.'
    tint: tuple[int, int, int, int] | Any
    'Its colours are multiplied by this.'
    opacity: float
    'From 0, unseen, to 1.'
    visible: bool | Any
    'Bind it to a var to show a message: `visible: "{game_over}"`.'
    flip_x: bool
    'Mirrors it left to right.'
    flip_y: bool
    'Mirrors it top to bottom.'
    pivot: tuple[float, float] | Any | None
    'The point that it turns, scales and flips about, in pixels from the position. By default, its centre.'

class _Layer:
    'Where the entity comes in the drawing order. On one layer, later entities are in front.'
    order: int
    'Higher is in front.'
    parallax: tuple[float, float] | Any
    'How much it moves with the camera: 1 like the level, 0.5 like distant hills, 0 like the sky.'
    front: bool
    "Puts it in front of all that lack this, whatever their `order`, as a map's `front` layers are."
    flat: bool
    'In a level with `y_sort`, it lies under all that stands on its layer, as a rug does.'

class _Hud:
    "Fixes the entity to the window, in front of the level. Its position is in the window's pixels. It touches and blocks only other things on the HUD, and its `edges` are the window's."

class _Tween:
    'Changes the entity smoothly over time. Setting any of its fields starts it again.'
    duration: float | Any
    'How long it takes.'
    move: tuple[float, float] | Any
    'How far the entity is moved. It passes through solids: a platform needs a `path`.'
    angle: float | None
    'The angle that it turns to.'
    scale: tuple[float, float] | Any | None
    'The scale that it reaches.'
    opacity: float | None
    'The opacity that it reaches.'
    tint: tuple[int, int, int, int] | Any
    'The tint that it reaches.'
    ease: Literal['linear', 'in', 'out', 'in_out', 'back', 'bounce']
    'How its speed changes on the way.'
    then: Literal['hold', 'loop', 'reverse', 'destroy']
    'What happens at the end. `reverse` goes back and forth.'

class _Particles:
    "Gives off a stream of round particles from the entity's centre. A rule's `burst` has the same fields."
    count: float
    'How many a second, or how many in a burst.'
    color: tuple[int, int, int, int] | Any
    'Their colour at first.'
    end_color: tuple[int, int, int, int] | Any
    'The colour that they turn to as they fade. By default, the same.'
    size: float
    'Their diameter at first, in pixels.'
    end_size: float
    'Their diameter at the end.'
    speed: float
    'The speed of the fastest, in pixels a second.'
    angle: float
    "Which way they go, in degrees. It turns with the entity's `look`."
    spread: float
    'The width of the fan, in degrees.'
    gravity: float
    'Pixels a second squared.'
    life: float | Any
    'How long the longest lasts.'
    offset: tuple[float, float] | Any
    "From the entity's centre. It turns with the entity's `look`."
    while_held: str | Any | None
    'Only while this action is held.'

class _Button:
    'A box with a label, which the pointer, a finger, the keys or a pad can press. That is a `click` on it.'
    text: str
    'Its label, which wraps and shrinks to fit. `{name}` shows a var or setting.'
    size: tuple[float, float] | Any
    'Width and height in pixels.'
    enabled: bool | Any
    'Whether it can be pressed: `"{rich}"`, or a test written like `if`, such as `{gold: {at_least: 10}}`.'
    focus: bool
    'Takes the focus whenever it appears, so that Enter presses it.'
    fill: tuple[int, int, int, int] | Any | None
    "Its colour, or the tint of its image. By default, that of the engine's menus."
    color: tuple[int, int, int, int] | Any | None
    'The colour of its label. By default, one that shows on `fill`.'
    outline: tuple[int, int, int, int] | Any
    'The colour of a line just inside its edge.'
    corner_radius: float | None
    'By default a quarter of its height, or 0 with `pixel_art`.'
    image: str | Any | None
    'Drawn in place of the plain box, from nine slices.'
    border: tuple[int, int, int, int] | Any | None
    'The edge of the image that does not stretch, as for a `panel`.'
    scale: float
    'Enlarges the border and the icon, as for pixel art.'
    icon: str | Any | None
    'An image beside the label, or above it on a button that is not wide.'
    text_size: float | None
    'The height of the letters. By default, one that suits the button.'
    font: str | Any | None
    "By default, the level's `font`."
    hover: Any | None
    'Its look under the pointer or with the focus. By default it is lit.'
    pressed: Any | None
    'Its look while it is held down. By default it is darker.'
    disabled: Any | None
    'Its look while it cannot be pressed. By default it is greyed.'

class _TextInput:
    'A line that the player types in. While it has the focus, keys do not reach the game.'
    var: str | Any
    'The var that holds its text.'
    size: tuple[float, float] | Any
    'Width and height in pixels.'
    max_length: int
    'The most letters that it takes.'
    placeholder: str
    'Shown faintly while it is empty.'
    focus: bool
    'Takes the focus whenever it appears, and keeps it after Enter.'
    fill: tuple[int, int, int, int] | Any
    'The colour of the box.'
    color: tuple[int, int, int, int] | Any | None
    'The colour of the letters. By default, one that shows on `fill`.'
    corner_radius: float | None
    'By default a quarter of its height, or 0 with `pixel_art`.'
    text_size: float | None
    'The height of the letters. By default half that of the box.'
    font: str | Any | None
    "By default, the level's `font`."

class _Draggable:
    'The pointer can pick it up and carry it. Letting go of it is a `drop`.'
    back: Literal['never', 'on_miss', 'always']
    'When it goes back to where it was picked up. A miss is a drop that no rule runs for.'

class _FollowPointer:
    'Keeps the entity at the pointer: a cursor, a tooltip, or the outline of what a click would build.'
    grid: float | None
    'Snaps it to the square of this size that the pointer is in: its corner, or its middle with `anchor: center`.'

class ComponentKeys:
    @property
    def anchor(self) -> _Anchor: ...
    @anchor.setter
    def anchor(self, value: Any) -> None: ...
    @property
    def tag(self) -> _Tag: ...
    @tag.setter
    def tag(self, value: Any) -> None: ...
    @property
    def hitbox(self) -> _Hitbox: ...
    @hitbox.setter
    def hitbox(self, value: Any) -> None: ...
    @property
    def gravity(self) -> _Gravity: ...
    @gravity.setter
    def gravity(self, value: Any) -> None: ...
    @property
    def solid(self) -> _Solid: ...
    @solid.setter
    def solid(self, value: Any) -> None: ...
    @property
    def body(self) -> _Body: ...
    @body.setter
    def body(self, value: Any) -> None: ...
    @property
    def edges(self) -> _Edges: ...
    @edges.setter
    def edges(self, value: Any) -> None: ...
    @property
    def move(self) -> _Move: ...
    @move.setter
    def move(self, value: Any) -> None: ...
    @property
    def jump(self) -> _Jump: ...
    @jump.setter
    def jump(self, value: Any) -> None: ...
    @property
    def patrol(self) -> _Patrol: ...
    @patrol.setter
    def patrol(self, value: Any) -> None: ...
    @property
    def path(self) -> _Path: ...
    @path.setter
    def path(self, value: Any) -> None: ...
    @property
    def chase(self) -> _Chase: ...
    @chase.setter
    def chase(self, value: Any) -> None: ...
    @property
    def spacing(self) -> _Spacing: ...
    @spacing.setter
    def spacing(self, value: Any) -> None: ...
    @property
    def pushable(self) -> _Pushable: ...
    @pushable.setter
    def pushable(self, value: Any) -> None: ...
    @property
    def facing(self) -> _Facing: ...
    @facing.setter
    def facing(self, value: Any) -> None: ...
    @property
    def oriented(self) -> _Oriented: ...
    @oriented.setter
    def oriented(self, value: Any) -> None: ...
    @property
    def attach(self) -> _Attach: ...
    @attach.setter
    def attach(self, value: Any) -> None: ...
    @property
    def spawner(self) -> _Spawner: ...
    @spawner.setter
    def spawner(self, value: Any) -> None: ...
    @property
    def lifetime(self) -> _Lifetime: ...
    @lifetime.setter
    def lifetime(self, value: Any) -> None: ...
    @property
    def health(self) -> _Health: ...
    @health.setter
    def health(self, value: Any) -> None: ...
    @property
    def portal(self) -> _Portal: ...
    @portal.setter
    def portal(self, value: Any) -> None: ...
    @property
    def remember(self) -> _Remember: ...
    @remember.setter
    def remember(self, value: Any) -> None: ...
    @property
    def shape(self) -> _Shape: ...
    @shape.setter
    def shape(self, value: Any) -> None: ...
    @property
    def sprite(self) -> _Sprite: ...
    @sprite.setter
    def sprite(self, value: Any) -> None: ...
    @property
    def animation(self) -> _Animation: ...
    @animation.setter
    def animation(self, value: Any) -> None: ...
    @property
    def backdrop(self) -> _Backdrop: ...
    @backdrop.setter
    def backdrop(self, value: Any) -> None: ...
    @property
    def text(self) -> _Text: ...
    @text.setter
    def text(self, value: Any) -> None: ...
    @property
    def bar(self) -> _Bar: ...
    @bar.setter
    def bar(self, value: Any) -> None: ...
    @property
    def panel(self) -> _Panel: ...
    @panel.setter
    def panel(self, value: Any) -> None: ...
    @property
    def light(self) -> _Light: ...
    @light.setter
    def light(self, value: Any) -> None: ...
    @property
    def look(self) -> _Look: ...
    @look.setter
    def look(self, value: Any) -> None: ...
    @property
    def layer(self) -> _Layer: ...
    @layer.setter
    def layer(self, value: Any) -> None: ...
    @property
    def hud(self) -> _Hud: ...
    @hud.setter
    def hud(self, value: Any) -> None: ...
    @property
    def tween(self) -> _Tween: ...
    @tween.setter
    def tween(self, value: Any) -> None: ...
    @property
    def particles(self) -> _Particles: ...
    @particles.setter
    def particles(self, value: Any) -> None: ...
    @property
    def button(self) -> _Button: ...
    @button.setter
    def button(self, value: Any) -> None: ...
    @property
    def text_input(self) -> _TextInput: ...
    @text_input.setter
    def text_input(self, value: Any) -> None: ...
    @property
    def draggable(self) -> _Draggable: ...
    @draggable.setter
    def draggable(self, value: Any) -> None: ...
    @property
    def follow_pointer(self) -> _FollowPointer: ...
    @follow_pointer.setter
    def follow_pointer(self, value: Any) -> None: ...
