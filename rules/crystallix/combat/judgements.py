"""The questions that only a GM can answer once an action is done, and what each answer does."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.battle.state import Judgement
from rules.crystallix.combat.chronomentia import gain_chronomentia
from rules.crystallix.combat.damage import hurt, restore
from rules.crystallix.combat.fighter import Fighter
from rules.crystallix.combat.movement import knock_back
from rules.crystallix.combat.notes import note
from rules.crystallix.combat.statuses import give_status, inflict, timed
from rules.play.actors import Actor, Scene

NOTHING = "nothing"
STATUSES = {key: key.title() for key in ("blind", "confuse", "grab", "slowdown", "stun")}
WRITTEN_EFFECT = {
    NOTHING: "Nothing this time",
    "never": "Nothing in this battle",
    "damage": "Half as much damage again",
    "knock-back": "Knocks them back",
    "corrode": "Corrode",
    **STATUSES,
}
QUESTIONS: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "as-written": (
        "What does it do?",
        {
            NOTHING: "Nothing that is counted",
            "alter": "Hides the caster",
            **{key: f"{name} on the nearest enemy" for key, name in STATUSES.items()},
        },
    ),
    "deceive": (
        "What does the illusion do?",
        {"alter": "Hides its target, who dodges twice as well", "blind": "Blinds its target", NOTHING: "Fools nobody"},
    ),
    "amalgamate": (
        "What comes of it, in the time that there is?",
        {"flex": "A weapon: more damage for the battle", "ward": "A shield: extra blocks", NOTHING: "Nothing yet"},
    ),
    "relive": (
        "Does the battle start over, and at what price?",
        {**{str(points): f"Yes, for {points} Chronomentia" for points in (5, 10, 25)}, NOTHING: "No"},
    ),
    "flux": (
        "What is the Flux worth?",
        {
            "flux": "As much on the next attack roll",
            "lens-of-time": "The next attack can't miss",
            "healing": "Ten HP a point",
            NOTHING: "Nothing, and it comes back",
        },
    ),
}
MACHINE = {"shut-down": "It shuts down for a round", "damage": "It takes the damage again", NOTHING: "No further harm"}
HP_A_FLUX_POINT = 10


def ask(scene: Scene, key: str, title: str, **details: int | str) -> None:
    question, choices = QUESTIONS[key]
    scene.ask_gm(key, title, question, choices, **details)


# Book: Solarian Magic.
def ask_about_machine(scene: Scene, machine: Actor[Any], title: str, damage: int) -> None:
    _ask_about(scene, machine, "machine", title, f"How does it harm {machine.character.name}?", MACHINE, damage=damage)


# Book: Weapons.
# Ruling: written-effects.
def ask_about_weapons(scene: Scene, user: Fighter, victim: Actor[Any], weapons: Sequence[str], damage: int) -> None:
    """Ask what a weapon's written effect does on this hit, unless the GM has yet to answer for its last."""
    for weapon in weapons if scene.battlefield else ():
        assert scene.battlefield
        if written_effect(user, weapon) and weapon not in user.notes.plain_weapons:
            waiting = scene.battlefield.state.judgements
            if not any(each.actor == user.id and each.details.get("weapon") == weapon for each in waiting):
                # The words themselves may give away an NPC's numbers, and the answer is told to everyone.
                question = f"What does its written effect do to {victim.character.name}?"
                title = user.gear[weapon].name
                _ask_about(scene, victim, "written", title, question, WRITTEN_EFFECT, weapon=weapon, damage=damage)


def written_effect(user: Fighter, gear_id: str) -> str:
    belonging = user.gear[gear_id]
    return belonging.entry.description or (belonging.item.description if belonging.item else "")


def apply_judgement(scene: Scene, user: Fighter, judgement: Judgement, choice: str) -> None:
    if choice != NOTHING or judgement.key == "flux":
        ANSWERS[judgement.key](scene, user, judgement, choice)


def _ask_about(
    scene: Scene,
    target: Actor[Any],
    key: str,
    title: str,
    question: str,
    choices: Mapping[str, str],
    **details: int | str,
) -> None:
    if scene.battlefield:
        scene.battlefield.ask_gm(scene.actor.id, target.id, key, title, question, choices, details)


def _on_the_target(scene: Scene, user: Fighter, judgement: Judgement, choice: str) -> None:
    target, damage = scene.target or scene.actor, int(judgement.details.get("damage", 0))
    if choice == "never":
        note(scene.actor, plain_weapons={judgement.details["weapon"]: 1})
    elif choice == "damage":
        hurt(scene, target, judgement.title, damage // 2 if judgement.key == "written" else damage)
    elif choice == "knock-back":
        knock_back(scene, target)
    elif (status := user.catalog.statuses[choice]).bad:
        # Each has the strength that its module would give it.
        numbers = {"ongoing_damage": damage // 3, "throw_damage": damage // 2, "agi_lost": user.sheet["magic"] // 10}
        numbers |= {"grip": user.sheet["normal"] or damage, "places_lost": int(choice == "slowdown")}
        inflict(scene, user.other(target), target, status, numbers)
    else:
        give_status(target, status, until=timed(scene, status, target))


def _as_written(scene: Scene, user: Fighter, judgement: Judgement, choice: str) -> None:
    field = scene.battlefield
    assert field
    if choice in STATUSES:
        scene.target = next(map(field.actor, field.foes(user.id, field.length)), None)
    if scene.target or choice not in STATUSES:
        _on_the_target(scene, user, judgement, choice)


def _amalgamate(scene: Scene, user: Fighter, judgement: Judgement, choice: str) -> None:
    strength = user.sheet["magitek"] + user.sheet["magitek_skill"]
    numbers = {"damage_bonus": strength // 2, "block_points_bonus": max(strength // 25, 1)}
    give_status(scene.actor, user.catalog.statuses[choice], numbers, for_the_battle=True)


def _relive(scene: Scene, user: Fighter, judgement: Judgement, choice: str) -> None:
    field = scene.battlefield
    assert field
    for actor in (scene.actor, *map(field.actor, field.around(user.id, fallen=True))):
        actor.statuses.clear()
        for key, pool in actor.sheet.pools.items():
            if pool.refills in ("battle", "rest"):
                actor.refill(key)
    scene.say("Everyone is as they were before the battle.")
    gain_chronomentia(scene, user, int(choice))


def _flux(scene: Scene, user: Fighter, judgement: Judgement, choice: str) -> None:
    points = int(judgement.details["points"])
    if choice == NOTHING:
        scene.actor.change("flux", points)
    elif choice == "healing":
        restore(scene, scene.actor, HP_A_FLUX_POINT * points)
    else:
        give_status(scene.actor, user.catalog.statuses[choice], {"roll_bonus": points})


ANSWERS: Mapping[str, Callable[[Scene, Fighter, Judgement, str], None]] = {
    "written": _on_the_target,
    "as-written": _as_written,
    "machine": _on_the_target,
    "deceive": _on_the_target,
    "amalgamate": _amalgamate,
    "relive": _relive,
    "flux": _flux,
}
