"""The part of a world that runs lists of deeds, and keeps those that take time."""

from dataclasses import replace

from tumble.core.basics import Position
from tumble.core.deeds import Deed, EventEntities, Remains
from tumble.core.entity import Entity
from tumble.core.errors import Fault, GameError, LevelError, NotFound
from tumble.core.state import Memo, nested
from tumble.physics.hud import Hud
from tumble.rules.rule import Rule
from tumble.rules.sequences import Cursor, Pause, Sequence, Sequences, list_at
from tumble.visuals.world import VisualWorld


class SequenceWorld(VisualWorld):
    sequences: Sequences = nested()

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.sequences = Sequences()
        self.changed_vars: set[str] = set()
        """Those that a `var` rule depends on, and that have changed since it was last tested."""

    def run_deeds(
        self,
        rule: Rule | None,
        deeds: tuple[Deed, ...],
        entities: EventEntities,
        cursor: Cursor = (0,),
        earlier: Sequence | None = None,
    ) -> None:
        """Runs them from the cursor on, until one takes time. `earlier` is how they stood at their last pause."""
        cutscene, deed = earlier is not None and earlier.is_cutscene, None
        if self.changed_vars:
            self._deeds_starting()
        within, self.in_deeds = self.in_deeds, True
        try:
            while True:
                index = cursor[-1]
                for deed in list_at(deeds, cursor)[index:] if earlier else deeds:
                    if (result := deed.run(self, entities)) is CUTSCENE:
                        cutscene = True
                    elif type(result) is Pause:
                        camera = result.number if deed.is_built_in("camera") else earlier.camera if earlier else 0
                        at = (*cursor[:-1], index)
                        self.sequences.add(result, Sequence(rule, deeds, self._kept(entities), at, cutscene, camera))
                        return
                    index += 1
                if not earlier or len(cursor) == 1:
                    break
                *outer, index, branch, _ = cursor
                again = list_at(deeds, (*outer, index))[index].branches[branch].again
                cursor = (*outer, index if again else index + 1)
        except Exception as error:
            self.blame(error, rule, deed)
            raise
        finally:
            self.in_deeds = within
        if earlier:
            self._finish(earlier, cutscene)

    def _deeds_starting(self) -> None:
        """A list of deeds is about to start, or to go on."""

    def blame(self, error: Exception, rule: Rule | None, deed: Deed | None = None) -> None:
        """Raises a fault at the rule's place, or else notes that place on the error."""
        if rule is None or rule.place is None:
            return
        # An error in a game's own deed keeps its traceback, which leads to the line of Python.
        if (not deed or deed.type.built_in) and isinstance(error, GameError | NotFound):
            raise LevelError(Fault(rule.place, f"this rule failed on tick {self.store.now}: {error}")) from None
        error.add_note(f"in the rule at {rule.place}")

    def resume(self, number: int, branch: int | None = None) -> None:
        """Ends a pause. After an `ask`, `branch` is the index of the choice."""
        if sequence := self.sequences.take(number):
            *outer, index = sequence.cursor
            cursor = (*outer, index + 1) if branch is None else (*outer, index, branch, 0)
            self.run_deeds(sequence.rule, sequence.deeds, self._living(sequence.entities), cursor, sequence)

    def _finish(self, sequence: Sequence, cutscene: bool) -> None:
        """Gives back what the sequence took."""
        pan = self.view.pan
        if pan and pan.number == sequence.camera and (cutscene or not sequence.current.is_built_in("camera")):
            self.view = replace(self.view, pan=pan.back(self.view.corner))
        if cutscene:
            self.input.unmute()

    def _kept(self, entities: EventEntities) -> EventEntities:
        """The event's entities as a pause begins. Those that have just died leave their places behind."""
        kept = EventEntities({who: [each for each in group if each.alive] for who, group in entities.items()})
        kept.remains = dict(entities.remains)
        for who, group in entities.items():
            if dead := [self._remains(each) for each in group if not each.alive and Position in each]:
                kept.remains[who] = (*kept.remains.get(who, ()), *dead)
        return kept

    def _remains(self, entity: Entity) -> Remains:
        return Remains(entity.position.copy(), self.center(entity), Hud in entity)

    def _living(self, entities: EventEntities) -> EventEntities:
        # The snapshot that held them may have come from another world.
        memo: Memo = {"store": self.store}
        living = EventEntities()
        for who, group in entities.items():
            living[who] = [own for each in group if (own := each.__deepcopy__(memo)).alive]
        living.remains = entities.remains
        return living


CUTSCENE = object()
"""What the deed `cutscene` returns."""
