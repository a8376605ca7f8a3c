"""A short way to play a few moments of a fight. Each method returns the arena, so that they chain.

"A" is a `quester` and has the turn. "B" is a `foe`. A die shows its highest face unless the test names another.
"""

from functools import partial

from rules.documents import merge
from rules.play.playbook import NotNow
from tests.rules.crystallix.characters import foe, quester
from tests.rules.fighting import Fight
from tests.rules.witnessing import witness


class Arena(Fight):
    def __init__(
        self, hero=None, enemy=None, *, allies=None, foes=None, order=(), house_rules=None, board=None, **rows
    ):
        party, foes = {"A": hero or quester(), **(allies or {})}, {"B": enemy or foe(), **(foes or {})}
        super().__init__("crystallix", party, foes, house_rules, board=board)
        self.battle.source = lambda sides: self.faces.pop(0) if self.faces else sides
        self.start(*(order or ["A", "B", *list(party)[1:], *list(foes)[1:]])).place(**rows)

    def by(self, name, key, *targets, faces=(), defence="dodge", **answers):
        """Takes an action if they have it, with those of the answers that it asks for."""
        if action := self.battle.rules.playbook.action(self.battle[name], key):
            asked = {prompt.key for prompt in action.asks}
            self.do(name, key, *targets, faces=faces, **{key: answers[key] for key in answers.keys() & asked})
            while self.state.declared and self.state.declared.waiting:
                target = self.state.declared.waiting[0]
                choices = [each.value for each in self.plan_declared().defence(target).choices]
                self.defend(target, defence if defence in choices else choices[0])
        return self

    def plan_declared(self):
        declared = self.state.declared
        return self.plan(declared.actor, declared.intent.action, *declared.targets, **declared.intent.choices)

    def use(self, key, *targets, **options):
        return self.by("A", key, *targets, **options)

    def hit(self, *faces, **options):
        return self.use("attack.a", "B", faces=faces, **options)

    def be_hit(self, *faces, **options):
        return self.by("B", "attack.a", "A", faces=faces, **options)

    def until(self, name):
        """Ends turns until this combatant's comes."""
        while self.end_turn() != name:
            pass
        return self

    def rounds(self, count=1):
        for _ in range(count):
            self.until("A")
        return self

    def walk(self, name, row):
        self.move(name, row)
        return self

    def answer(self, choice):
        if self.state.judgements:
            self.judge(choice)
        return self

    def change(self, name, **patch):
        self.battle.change(name, patch)
        return self

    def lost(self, name="B"):
        return self.battle[name].sheet["hp"] - self.health(name)

    def left(self, pool, name="A"):
        return self.pools(name).get(pool, 0)

    def can(self, key, *targets, name="A", **answers):
        if not self.battle.rules.playbook.action(self.battle[name], key):
            return False
        try:
            self.plan(name, key, *targets, **answers).check(forced=False)
        except NotNow:
            return False
        return True

    def has_fled(self, name):
        return self.state.units[name].fled

    def said(self):
        return " ".join(line for entry in self.battle.log for line in entry.report.lines)

    @property
    def avatar(self):
        return next(iter(self.state.summoned), None)


def table(section, grant, rows):
    """Registers a witness for each row: (the play, the result without, the result with, the arena's options).

    `grant` gives the patch to the hero that has the entry, or lacks it.
    """
    for key, (play, without, having, *options) in rows.items():
        witness(f"{section}.{key}", without=without, having=having)(partial(_played, grant, key, play, *options))


def _played(grant, key, play, *rest):
    *options, has = rest
    options = dict(*options)
    return play(Arena(merge(options.pop("hero", None) or quester(), grant(key, has)), **options))
