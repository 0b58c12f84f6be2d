"""Things that are carried by others: a sword, a shield, a name over a head."""

from dataclasses import replace

import numpy as np

from tumble.core.basics import POSITION, VELOCITY, Position, Velocity
from tumble.core.column import ColumnOf, column_of
from tumble.core.component import column
from tumble.core.store import ID, MASK, Header, Row, Rows, Store
from tumble.core.values import Pair, Who
from tumble.core.world import BaseWorld
from tumble.gameplay.facing import IS_ORIENTED, ORIENTED, TURNING, Turning, heading, orient, to_center, turned
from tumble.kernels import helper, inlined, kernel
from tumble.physics.boxes import boxes

_HAS_POSITION, _HAS_VELOCITY = POSITION.bit, VELOCITY.bit


@column(bit=21, leader_row=int, leader_id=np.int64, found_by=int)
class Attach:
    """Keeps the entity at an offset from another, and destroys it when that one goes."""

    NEEDS = (Velocity,)
    ENTITY_IDS = ("leader_id",)
    to: Who | None = None
    """A name or tag; of several, the oldest. If a rule spawns this `at` one of them, or there is no `to`, that one."""
    offset: Pair | None = None
    """From the other's position; if `oriented`, centre to centre. By default, where it is when they are joined."""


ATTACH = column_of(Attach)
# `found_by` holds a number from the pool of `to`, and a digest must hash the word: numbers differ between worlds.
ATTACH.codecs["found_by"] = replace(ATTACH.codecs["to"], slots=ATTACH.codecs["found_by"].slots)


def _offset_if_oriented(store: Store, row: int, leader: int) -> Pair | None:
    """From centre to centre, as it would be if it were facing right."""
    if not store.has(row, ORIENTED):
        return None
    own, its = boxes(store, np.array([row, leader], np.int64))
    x, y = (own[:2] + own[2:] / 2 - (its[:2] + its[2:] / 2)).tolist()
    return turned(x, y, -ORIENTED.read(store, row, "angle"))


def join(store: Store, row: int, leader: int) -> None:
    record = store[Attach][row]
    record.leader_row, record.leader_id, record.found_by = leader, store.id_at[leader], record.to
    if ATTACH.read(store, row, "offset") is None:
        offset = _offset_if_oriented(store, row, leader)
        ATTACH.write(store, row, "offset", offset or store.positions[row] - store.positions[leader])


@kernel
def _list_leaderless(rows: Rows, header: Header, links: ColumnOf[Attach], out: Rows) -> int:
    """Lists those that have yet to find a leader, or have lost theirs."""
    count = 0
    for row in rows:
        link = links[row]
        here = header[MASK, link.leader_row] & _HAS_POSITION != 0 and header[ID, link.leader_row] == link.leader_id
        if link.to != link.found_by or (link.leader_id != 0 and not here):
            out[count] = row
            count += 1
    return count


@helper
def _heading(masks: Rows, links: ColumnOf[Attach], columns: Turning, row: Row, attached: int) -> float:
    """That of the first up its chain which does not just turn with its own leader."""
    for _ in range(len(masks)):
        if masks[row] & (attached | IS_ORIENTED) != attached | IS_ORIENTED or links[row].leader_id == 0:
            break
        row = links[row].leader_row
    return heading(columns, masks[row], row)


@inlined
def _offset(masks: Rows, links: ColumnOf[Attach], columns: Turning, row: Row) -> tuple[float, float]:
    """From its leader's position to its own."""
    link = links[row]
    x, y = (link.offset_x, link.offset_y) if link.offset_x == link.offset_x else (0.0, 0.0)  # None is NaN.
    if not masks[row] & IS_ORIENTED:
        return x, y
    x, y = turned(x, y, columns[1][row].angle)
    own_x, own_y = to_center(columns, masks[row], row)
    its_x, its_y = to_center(columns, masks[link.leader_row], link.leader_row)
    return x + its_x - own_x, y + its_y - own_y


@kernel
def _turn(rows: Rows, masks: Rows, links: ColumnOf[Attach], columns: Turning, attached: int, reshaped: Rows) -> int:
    count = 0
    for row in rows:
        if links[row].leader_id and orient(columns, masks[row], row, _heading(masks, links, columns, row, attached)):
            reshaped[count] = row
            count += 1
    return count


@kernel
def _carry(rows: Rows, masks: Rows, links: ColumnOf[Attach], columns: Turning, attached: int) -> None:
    positions, velocities = columns[2], columns[3]
    for row in rows:
        # Measured from the head of a chain, so that the order of the rows does not matter.
        head, x, y = row, 0.0, 0.0
        for _ in range(len(rows)):
            if not masks[head] & attached or links[head].leader_id == 0:
                break
            dx, dy = _offset(masks, links, columns, head)
            x, y, head = x + dx, y + dy, links[head].leader_row
        x, y, moves = x + positions[head].x, y + positions[head].y, masks[head] & _HAS_VELOCITY
        velocities[row].x = velocities[head].x if moves else 0.0
        velocities[row].y = velocities[head].y if moves else 0.0
        # Motion is drawn smoothly and a teleport is not, so write the position only if it is wrong.
        if abs(positions[row].x - x) + abs(positions[row].y - y) > 1e-9:
            positions[row].x, positions[row].y = x, y


@kernel
def _find_heads(rows: Rows, header: Header, links: ColumnOf[Attach], attached: int, links_at_most: int) -> None:
    for index in range(len(rows)):
        for _ in range(links_at_most):
            link = links[rows[index]]
            if not header[MASK, rows[index]] & attached or link.leader_id == 0:
                break
            if not header[MASK, link.leader_row] or header[ID, link.leader_row] != link.leader_id:
                break
            rows[index] = link.leader_row


def chain_heads(store: Store, rows: Rows) -> Rows:
    """For each row, the one at the head of its chain of leaders, or itself."""
    heads = rows.copy()
    _find_heads(heads, store.header, store[Attach], ATTACH.bit, len(store.having(ATTACH.bit)))
    return heads


def _find_leader(store: Store, row: int) -> None:
    record, who = store[Attach][row], ATTACH.read(store, row, "to")
    if record.to == record.found_by:
        store.destroy(row)
        return
    record.leader_id = record.found_by = 0
    for leader in store.tiles.entities(store.matching(who)) if who else ():
        if leader.id != store.id_at[row] and Position in leader:
            join(store, row, leader.row)
            return


def carry(world: BaseWorld) -> None:
    """Runs before physics, so that touches on the way count, and again once the leaders have come to rest."""
    store = world.store
    rows, links, columns = store.having(ATTACH.bit), store[Attach], store.columns(*TURNING)
    if count := _list_leaderless(rows, store.header, links, store.picked):
        for row in store.by_id(store.picked[:count]).tolist():
            _find_leader(store, row)
        rows, links, columns = store.having(ATTACH.bit), store[Attach], store.columns(*TURNING)
    if store.used & IS_ORIENTED:
        turning = store.having(ATTACH.bit | IS_ORIENTED)
        if count := _turn(turning, store.mask, links, columns, ATTACH.bit, store.picked):
            store.revise(store.picked[:count])
    _carry(rows, store.mask, links, columns, ATTACH.bit)
