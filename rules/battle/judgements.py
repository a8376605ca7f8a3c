"""A GM's answer to a question that the rules can't settle."""

from rules.battle.actions import call_off, resume_declared
from rules.battle.battle import Battle
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.validation import Malformed
from rules.wording import listed


def judge(battle: Battle, number: int, choice: str) -> None:
    """Answer a question. One that was asked before a roll lets the action go on, or calls it off."""
    state = battle.state
    judgement = next((each for each in state.judgements if each.number == number), None)
    if judgement is None:
        raise NotNow("That question has been answered, or no longer matters.")
    labels = dict(judgement.choices)
    if choice not in labels:
        raise Malformed({"choice": f"Must be {listed(list(labels), 'or')}."})
    state.judgements.remove(judgement)

    def answer(scene: Scene) -> None:
        scene.say(f"{judgement.question} The GM says: {labels[choice]}.")
        if not judgement.before_roll:
            battle.rules.judged(scene, judgement, choice)

    battle.happen(judgement.actor, judgement.title, answer, judgement.target)
    if judgement.before_roll and state.declared:
        state.declared.judged[judgement.key] = choice
        try:
            resume_declared(battle)
        except NotNow as reason:
            call_off(battle, str(reason))
    battle.resume()
