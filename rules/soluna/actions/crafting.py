"""Crafting at the table: paying for materials, a roll for each day of work, and the finished item."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.dice import MAX_POOL
from rules.fields import MAX_COUNT, MAX_ENTRIES, MAX_NUMBER, in_order, next_order, unused_key
from rules.options import Choice
from rules.play.actions import Action, Answers, Prompt
from rules.play.actors import Scene
from rules.play.playbook import NotNow
from rules.sheet import Sheet, Stat
from rules.soluna.actions.checks import ContestAction, Verdict, roll_figures
from rules.soluna.actions.prompts import reader_of, tally_ask
from rules.soluna.builder.crafting import FIRST_ITEM, Workshop
from rules.soluna.catalog.types import SolunaCatalog, SolunaRules
from rules.soluna.character import USUAL_TOOLS, Commission, SolunaCharacter, SolunaGear, SolunaPlay
from rules.soluna.combat.checks import Contest, Roll, roll_of
from rules.soluna.combat.counts import write_tallies
from rules.soluna.combat.crafting import CraftQuestion, Project, plan
from rules.validation import Malformed
from rules.wording import counted, number, signed, times


def check_projects(sheet: Sheet, play: SolunaPlay, catalog: SolunaCatalog) -> None:
    for project_id, commission in play.projects.items():
        path = f"play.projects.{project_id}"
        sheet.look_up(catalog.base_items, commission.item, f"{path}.item", "base item")
        sheet.look_up(catalog.tools, commission.tools, f"{path}.tools", "kind of tools")
        for key in commission.augments:
            sheet.look_up(catalog.augments, key, f"{path}.augments", "augment")


@dataclass(frozen=True)
class Work:
    """A project under way, joined to the catalog."""

    id: str
    commission: Commission
    project: Project | None
    """None if the catalog has lost something that it names."""

    @property
    def name(self) -> str:
        return self.project.item.name if self.project else self.commission.item

    @property
    def augments(self) -> str:
        fitted = self.project.augments if self.project else []
        return " · ".join(times(augment.name, self.commission.augments[augment.key]) for augment in fitted)

    @property
    def days(self) -> Stat:
        days = Stat("Work days").include(self.project.stats["days"].parts if self.project else ())
        return days.become("Extreme failures", days.value + self.commission.days_added)

    @property
    def chance(self) -> Fraction | None:
        """Of a day's success, with the tools that it was started with."""
        return self.project.check.chance if self.project and self.project.check.roll.base <= MAX_POOL else None

    @property
    def progress(self) -> str:
        return f"{number(self.commission.days_done)} of {counted(self.days.value, 'day')}"


def works_of(character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> list[Work]:
    roll = roll_of(sheet, "craft")
    return [Work(key, each, _plan(each, roll, rules)) for key, each in in_order(character.play.projects)]


def _plan(commission: Commission, roll: Roll, rules: SolunaRules) -> Project | None:
    # Unchecked, as a pool too large for exact odds can still be rolled.
    question = CraftQuestion.model_construct(
        item=commission.item,
        toughness=commission.toughness,
        tools=commission.tools,
        price=commission.price,
        base=roll.base,
        bonus=roll.bonus,
        augments=write_tallies(commission.augments),
    )
    try:
        return plan(question, rules)
    except Malformed:
        return None


def _tools_ask(catalog: SolunaCatalog, usual: str) -> Prompt:
    choices = [Choice(key, f"{tools.name} {signed(tools.bonus)}") for key, tools in catalog.tools.items()]
    return Prompt("tools", "Tools", usual, choices)


class StartProject(Action):
    """Asks what the Craft tab does, and is taken from there."""

    key, name, verb, rolls = "craft.start", "Start a project", "Start", False
    description = "Pay for the materials, at the default price."

    def __init__(self, character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> None:
        self.projects, self.sheet, self.rules, catalog = character.play.projects, sheet, rules, rules.catalog
        self.asks = [
            Prompt(
                "item", "Base item", FIRST_ITEM, [Choice(key, item.name) for key, item in catalog.base_items.items()]
            ),
            Prompt("toughness", "Toughness it gives", 0, least=0, most=MAX_COUNT),
            _tools_ask(catalog, USUAL_TOOLS),
            *(
                tally_ask(key, each.name, counted=each.repeats, most=MAX_COUNT)
                for key, each in catalog.augments.items()
            ),
        ]

    def obstacle(self, answers: Answers) -> str:
        if len(self.projects) >= MAX_ENTRIES:
            return "Finish or abandon a project first."
        return Workshop(reader_of(answers), self.sheet, self.rules).why_not_start

    def perform(self, scene: Scene, answers: Answers) -> None:
        workshop = Workshop(reader_of(answers), self.sheet, self.rules)
        project = workshop.project
        if project is None or project.stats["cost"].value > MAX_NUMBER:
            raise NotNow(workshop.obstacle or "Nobody could pay for those materials.")
        commission = workshop.commission(project).model_copy(update={"order": next_order(self.projects)})
        scene.actor.money -= commission.paid
        scene.actor.write(("play", "projects", unused_key(commission.item, self.projects)), commission.document())
        scene.report.title = f"Started crafting {project.item.name}"
        scene.say(f"{counted(project.stats['days'].value, 'day')} of work, against {project.stats['challenge']}.")


class StartPricedProject(StartProject):
    key, name = "craft.start-priced", "Start a project at a set price"
    description = "Pay for the materials, at a price that the GM has set."
    needs_gm = True

    def __init__(self, character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> None:
        super().__init__(character, sheet, rules)
        self.asks = [
            *self.asks,
            Prompt("price", "Finished price ($)", rules.catalog.base_items[FIRST_ITEM].price, least=0),
        ]


class WorkADay(ContestAction):
    group = "Crafting"

    def __init__(self, sheet: Sheet, rules: SolunaRules, work: Work, project: Project) -> None:
        super().__init__(sheet, rules)
        self.work, self.project = work, project
        self.key, self.name, self.stock = f"craft.work.{work.id}", f"Work on {work.name}", work.progress
        self.description = "Twice the challenge does two days of work. An extreme failure adds a day."
        self.figures = roll_figures(sheet, "craft")
        self.asks = [_tools_ask(rules.catalog, work.commission.tools)]

    def contest(self, answers: Answers) -> Contest:
        base, bonus = roll_of(self.sheet, "craft")
        roll = Roll(base, bonus + self.rules.catalog.tools[answers["tools"]].bonus)
        return Contest(roll, self.project.stats["challenge"].value, self.ties_succeed)

    def follow(self, scene: Scene, answers: Answers, verdict: Verdict) -> None:
        commission, path = self.work.commission, ("play", "projects", self.work.id)
        days, needed = self.project.progress(verdict.total) if verdict.success else 0, self.work.days.value
        done = commission.days_done + days
        if verdict.extreme_failure:
            scene.actor.write((*path, "days_added"), commission.days_added + 1)
            scene.say(f"A day is added: {number(done)} of {number(needed + 1)} done.")
        elif not days:
            scene.say("Nothing gets done.")
        elif done < needed:
            scene.actor.write((*path, "days_done"), done)
            scene.say(f"{counted(days, 'day')} of work: {number(done)} of {number(needed)} done.")
        else:
            scene.actor.write(path, None)
            self._finish(scene)

    def _finish(self, scene: Scene) -> None:
        item, augments = self.project.item, self.work.augments
        # It sells by what its materials cost, so crafting to sell can't mint money.
        entry = SolunaGear(
            item=item.key,
            bonuses=self.project.bonuses,
            description=f"Crafted with {augments}." if augments else "",
            paid=self.work.commission.paid,
        )
        scene.actor.gain(entry, stacks=item.kind == "item")
        scene.conclude(f"Finished with {number(scene.report.total or 0)}", True, scene.report.total)
        scene.say(f"{item.name} is in your gear.")


class Abandon(Action):
    verb, rolls, any_time = "Abandon", False, True
    description = "Its materials are lost."

    def __init__(self, work: Work) -> None:
        self.work, self.key, self.name = work, f"craft.abandon.{work.id}", f"Abandon {work.name}"

    def perform(self, scene: Scene, answers: Answers) -> None:
        scene.actor.write(("play", "projects", self.work.id), None)
        scene.report.title = f"Abandoned {self.work.name}"
        scene.say(self.description)


def project_actions(character: SolunaCharacter, sheet: Sheet, rules: SolunaRules) -> Iterator[Action]:
    yield StartProject(character, sheet, rules)
    yield StartPricedProject(character, sheet, rules)
    for work in works_of(character, sheet, rules):
        if work.project:
            yield WorkADay(sheet, rules, work, work.project)
        yield Abandon(work)
