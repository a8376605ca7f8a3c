"""Using an attack: its prompts, its costs and its rolls."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from rules.options import Choice
from rules.play.actions import Action, Answers, Odds, Prompt
from rules.play.actors import Scene
from rules.play.playbook import AnyPlaybook
from rules.systopia.catalog.modifiers import resistance_key
from rules.systopia.combat.attack import CHARGES, AttackRoll, RollResult, target_answers
from rules.systopia.combat.damage import heal, hurt
from rules.systopia.combat.effects import apply_hits, backfire, charge_overdrives, pay_drawbacks
from rules.systopia.combat.fighter import Fighter, note
from rules.systopia.combat.statuses import AttackStatus
from rules.systopia.sheet.attacks import BuiltAttack
from rules.systopia.sheet.moveset import Link, links_from
from rules.wording import listed, number

RECIPIENT = Prompt("recipient", "For", "self", [Choice("self", "Yourself"), Choice("ally", "An ally")])
EVASION = Prompt("evasion", "Their Evasion", 14, shared=True, target_stat="evasion")
SAVE = Prompt("save", "Their Agility mod", 4, shared=True, target_stat="agility_mod")
DEFENSE = Prompt("defense", "Their Defense", 0, shared=True, target_stat="defense")
CHARGE = Prompt("charge", "Charge", "1", [Choice("1", "None"), Choice("2", "×2 damage"), Choice("3", "×4 damage")])
SPECIALIST = Prompt("specialist", "Specialist applies", "no", [Choice("no", "No"), Choice("yes", "Yes")])
MULTI_HITTER = Prompt("multi", "Multi-Hitter", "one", [Choice("one", "Save it"), Choice("all", "Every foe")])
MULTI_HITTER_USES = "uses.multi_hitter_uses"
NOTHING = Odds(Fraction(), Fraction(), {0: Fraction(1)}, "to hit")

Defend = Callable[["UseAttack", Scene, AttackRoll, Sequence[RollResult]], None]
"""The target's answer to an attack. It is passed in, as that answer is itself an attack."""


class UseAttack(Action):
    group = "Attacks"

    def __init__(
        self, playbook: AnyPlaybook, user: Fighter, attack: BuiltAttack, created_by: Sequence[Link], defend: Defend
    ) -> None:
        """`created_by` has the links through which alone this attack exists, if it has no slot."""
        self.playbook, self.user, self.attack, self.created_by, self.defend = playbook, user, attack, created_by, defend
        self.stats = user.sheet.attacks[attack.id].stats
        self.key, self.name, self.description = f"attack.{attack.id}", attack.design.title, attack.design.description
        self.figures = [self.stats[key] for key in ("damage", "accuracy", "dc") if key in self.stats]
        self.is_friendly = not attack.is_random and (attack.heals or self._only_helps())
        if self.is_friendly:
            self.verb, self.rolls = "Use", False
        self.asks = self._prompts()

    def costs(self, answers: Answers) -> Mapping[str, int]:
        stats = self.stats
        costs = {
            "tp": stats.get("tp_paid", stats["tp"]).value * int(answers.get("charge", 1)),
            "sp": stats["sp"].value * answers.get("strikes", 1),
            "hp": stats["hp_cost"].value if "hp_cost" in stats else 0,
            f"attack_uses.{self.attack.id}": 1 if "uses" in stats else 0,
            MULTI_HITTER_USES: 1 if answers.get("multi") == "all" else 0,
        }
        return {pool: cost for pool, cost in costs.items() if cost > 0}

    def obstacle(self, answers: Answers) -> str:
        dealt = self.user.sheet.pools.get(f"overdrive.{self.attack.id}")
        if dealt and dealt.current < dealt.maximum.value:
            return f"Overdrive: deal {number(dealt.maximum.value - dealt.current)} more damage first."
        return ""

    def target_answers(self, target: Fighter) -> Answers:
        return target_answers(self.user, self.attack, self._faces() if self.attack.is_random else (), target)

    def odds(self, answers: Answers) -> Odds | None:
        """Give the odds of all its strikes together."""
        if self.is_friendly:
            return None
        if not self.attack.is_random:
            return AttackRoll(self.user, self.attack, answers).odds()
        faces = [
            AttackRoll(self.user, attack, answers).odds() if attack and not attack.heals else NOTHING
            for attack in self._faces()
        ]
        mixed = Odds.mixed(faces)
        return mixed if all(each.distribution for each in faces) else Odds(mixed.chance, chance_of="to hit")

    def perform(self, scene: Scene, answers: Answers) -> None:
        attack: BuiltAttack | None = self.attack
        if self.attack.is_random:
            faces = self._faces()
            if attack := faces[scene.dice.total(1, len(faces), "Which move") - 1]:
                scene.say(f"It comes out as {attack.design.title}.")
        # Any attack lets go of what the last one set up.
        note(scene.actor, opener=None, holding=None)
        if attack is None:
            scene.conclude("A dud", success=False, total=0)
        elif self.is_friendly:
            scene.at_each_target(answers, self._aid)
        elif attack.heals:
            # Ruling: random-healing.
            heal(scene, scene.actor, max(self.user.sheet.attacks[attack.id].stats["damage"].value, 0))
        else:
            scene.at_each_target(answers, lambda own, own_answers: self._attack(own, attack, own_answers))
        if attack and scene.report.success is not False:
            self._open_combo(scene, attack)
        pay_drawbacks(scene, self.user, self.attack, friendly=self.is_friendly)
        if attack and not attack.heals:
            charge_overdrives(scene.actor, max(scene.report.total or 0, 0))
        if (gauge := f"gauges.{self.attack.id}") in scene.actor.pools:
            scene.actor.change(gauge, -self.stats["sp"].value)

    def _prompts(self) -> list[Prompt]:
        attack, sheet = self.attack, self.user.sheet
        if self.is_friendly:
            prompts = [] if attack.status_target == "self" and not attack.heals else [RECIPIENT]
        else:
            against = SAVE if attack.type.spell else EVASION
            prompts = [EVASION, SAVE, DEFENSE] if attack.is_random else [against, DEFENSE]
            if element := attack.design.element:
                prompts.append(Prompt("resistance", "Their resistance (%)", 0, target_stat=resistance_key(element)))
            if "specialist_accuracy" in sheet.stats and EVASION in prompts:
                prompts.append(SPECIALIST)
            if MULTI_HITTER_USES in sheet.pools:
                prompts.append(MULTI_HITTER)
        if attack.has("charge"):
            prompts.append(CHARGE)
        if "strikes" in self.stats:
            prompts.append(Prompt("strikes", "Strikes", 1, least=1, most=self.stats["strikes"].value))
        return prompts

    # Ruling: status-targets.
    def _only_helps(self) -> bool:
        attack = self.attack
        if attack.status_target == "area":
            return self.stats["damage"].value <= 0 and attack.effects() == attack.effects(positive=True) != []
        return attack.has_status and attack.status_target in ("self", "ally")

    # Book: Benefits.
    def _faces(self) -> list[BuiltAttack | None]:
        """List the attack on each face of a Random Attack's die. None is a dud."""
        linked = {int(link.place): link.target for link in links_from(self.attack) if link.field == "random_moves"}
        return [self.user.attacks.get(linked.get(face, "")) for face in range(1, self.attack.grade.random_faces + 1)]

    def _attack(self, scene: Scene, attack: BuiltAttack, answers: Answers) -> None:
        roll, strikes = AttackRoll(self.user, attack, answers), []
        for _ in range(roll.strikes):
            strikes.append(roll.roll(scene))
            if not strikes[-1].hit:
                backfire(scene, roll)
        hits, damage = sum(each.hit for each in strikes), sum(each.damage for each in strikes)
        if damage < 0:
            result = f"It heals them by {number(-damage)}"
        elif len(strikes) > 1:
            result = f"{hits} of {len(strikes)} hit, for {number(damage)}"
        elif hits:
            result = f"Hit for {number(damage)}"
        else:
            result = "Miss" if roll.dc is None else f"They save, and take {number(damage)}"
        scene.conclude(result, success=hits > 0, total=damage)
        if scene.target:
            hurt(scene, scene.target, damage, self.user.rules)
        if hits:
            apply_hits(self.playbook, scene, roll, hits)
        self.defend(self, scene, roll, strikes)

    # Book: Status Effect Benefit.
    def _aid(self, scene: Scene, answers: Answers) -> None:
        attack, area = self.attack, self.attack.is_area
        friend = scene.actor if answers.get("recipient", "self") == "self" else None
        friend = scene.target if scene.target and "recipient" in answers else friend
        if attack.heals:
            amount = self.stats["damage"].value * CHARGES[answers.get("charge", "1")] * answers.get("strikes", 1)
            heal(scene, friend, max(amount, 0))
        # An area's status passes over whoever made it.
        who = None if area and friend is scene.actor else friend
        status = AttackStatus(attack, self.user.sheet, positive=True if area else None)
        if who:
            status.give(scene, who)
        if who or scene.target is None:
            status.describe(scene)

    # Book: Benefits.
    def _open_combo(self, scene: Scene, attack: BuiltAttack) -> None:
        follow_ups = [self.user.attacks.get(link.target) for link in links_from(attack) if link.field == "combo"]
        if titles := [follow_up.design.title for follow_up in follow_ups if follow_up]:
            scene.say(f"You may follow with {listed(titles, 'or')}.", numbers_of=[scene.actor])
            note(scene.actor, opener=attack.id)
