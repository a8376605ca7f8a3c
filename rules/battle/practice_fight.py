"""A sample character against a ready-made foe. A seed and the choices made decide it all, so nothing is stored."""

from typing import Literal

from rules.battle.actions import Plan, defend
from rules.battle.battle import Battle
from rules.battle.choices import END_TURN, Choice, advise, choices_of
from rules.battle.forecast import seeded_dice
from rules.battle.tactic import MOST_ACTIONS, play_and_end_turn
from rules.checkpoints import checkpoint
from rules.game import AnyGame
from rules.play.playbook import NotNow
from rules.validation import parse

HERO, FOE = "hero", "foe"
MOST_ROUNDS = 20
MOST_CHOICES = 100

Outcome = Literal["won", "lost", "drawn"]


class PracticeFight:
    def __init__(self, game: AnyGame, sample: str, foe: str, seed: int) -> None:
        assert game.practice
        self.practice, ready_made = game.practice, game.ready_made[foe]
        ruleset = game.ruleset(self.practice.house_rules)
        block = parse(game.stat_blocks[ready_made.kind], ready_made.block)
        character = game.parse(block.character(ruleset) | {"name": ready_made.name})
        self.battle = battle = Battle(game, game.battle_rules(game.playbook(ruleset)), seeded_dice(seed, 0))
        self.taken: list[str] = []
        self.seen = 0
        """The log had this many entries when the player last chose."""
        battle.add(HERO, "party", game.samples[sample], ruleset)
        battle.add(FOE, "foes", character, block.own_rules(ruleset), auto_defend=True, temperament=block.temperament)
        battle.start()
        self._play_the_others()

    @property
    def outcome(self) -> Outcome | None:
        battle = self.battle
        if not battle.is_standing(HERO):
            return "lost"
        if not battle.is_standing(FOE) or battle.state.units[FOE].side == "party":
            return "won"
        return "drawn" if battle.state.round > MOST_ROUNDS or len(self.taken) >= MOST_CHOICES else None

    def choices(self) -> list[Choice]:
        return [] if self.outcome else list(choices_of(self.battle, HERO, FOE, self.practice))

    def take(self, key: str) -> None:
        """Make the player's choice, and play on until they have another. Raises `NotNow` if it isn't open."""
        if self.outcome:
            raise NotNow("The fight is over.")
        choice = next((each for each in choices_of(self.battle, HERO, FOE, self.practice) if each.key == key), None)
        if choice is None or choice.unavailable:
            raise NotNow(choice.unavailable if choice else "That isn't one of the choices.")
        logged = len(self.battle.log)
        choice.take()
        self.seen = logged
        self.taken.append(key)
        self._play_the_others()

    def _play_the_others(self) -> None:
        battle, state = self.battle, self.battle.state
        while not self.outcome:
            checkpoint()
            if state.declared and (other := next((key for key in state.declared.waiting if key != HERO), None)):
                prompt = Plan.declared(battle, state.declared).defence(other)
                defend(battle, other, str(prompt.default) if prompt else "")
            elif state.declared or state.turn in (HERO, None):
                return
            elif battle.rules.has_forecast:
                assert state.turn
                play_and_end_turn(battle, state.turn)
            else:
                assert state.turn
                self._follow_the_advice(state.turn)

    def _follow_the_advice(self, unit: str) -> None:
        """Play a turn in a game that has no tactic. It stays open while the player chooses a defence."""
        battle = self.battle
        for _ in range(MOST_ACTIONS):
            choice = advise(battle, unit, HERO, list(choices_of(battle, unit, HERO, self.practice))).choice
            choice.take()
            if choice.key == END_TURN or battle.state.declared or battle.state.turn != unit or self.outcome:
                return
        battle.end_turn()
