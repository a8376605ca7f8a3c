"""The Workshop tab: which augments the item can take, and this character's project."""

from typing import NamedTuple

from rules.fields import MAX_COUNT, MAX_NUMBER
from rules.options import Choice
from rules.sheet import Sheet
from rules.soluna.actions.prompts import Controls, Reader, roll_from, tally_control
from rules.soluna.catalog.types import Augment, SolunaRules
from rules.soluna.character import USUAL_TOOLS, Commission
from rules.soluna.combat.counts import write_tallies
from rules.soluna.combat.crafting import CraftQuestion, Project, misfit, plan
from rules.validation import Malformed, parse

FIRST_ITEM = "melee-weapon"


class Offer(NamedTuple):
    name: str
    """Of its control."""
    augment: Augment
    unavailable: str


class Workshop:
    def __init__(self, prompt: Reader, sheet: Sheet, rules: SolunaRules) -> None:
        self.catalog = catalog = rules.catalog
        self.controls = controls = Controls(prompt)
        self.item = catalog.base_items[controls.choice("view.item", list(catalog.base_items), FIRST_ITEM)]
        self._counts = {key: self._count(augment) for key, augment in catalog.augments.items()}
        self.tools = controls.choice("view.tools", list(catalog.tools), USUAL_TOOLS)
        self.toughness = controls.count("view.toughness", most=MAX_COUNT) if self.item.per_toughness else 0
        self.typed_price = self._price()
        asked = {
            "item": self.item.key,
            "tools": self.tools,
            "toughness": self.toughness,
            "price": self.typed_price,
            "augments": write_tallies(self._counts),
        }
        self.project: Project | None = None
        self.obstacle = ""
        try:
            self.project = plan(parse(CraftQuestion, asked | roll_from(sheet, "craft")), rules)
        except Malformed as malformed:
            self.obstacle = str(malformed)
        else:
            controls.errors |= {tally_control(key): f"Left out. {why}" for key, why in self.project.misfits.items()}

    @property
    def why_not_start(self) -> str:
        if self.project is None:
            return self.obstacle
        misfits = self.project.misfits.items()
        return " ".join(f"Take off {self.catalog.augments[key].name}. {why}" for key, why in misfits)

    def commission(self, project: Project) -> Commission:
        return Commission(
            item=self.item.key,
            augments={augment.key: self._counts[augment.key] for augment in project.augments},
            toughness=self.toughness,
            tools=self.tools,
            price=self.typed_price,
            paid=project.stats["cost"].value,
        )

    @property
    def item_choices(self) -> list[Choice]:
        return [Choice(item.key, f"{item.name}: {item.worth}") for item in self.catalog.base_items.values()]

    def offers(self, craft: str) -> list[Offer]:
        """Those made for this type of item. One that was chosen stays, so that it can be taken off."""
        fitted = self.project.augments if self.project else []
        return [
            Offer(tally_control(key), augment, "" if self._counts[key] else misfit(augment, self.item, fitted))
            for key, augment in self.catalog.augments.items()
            if augment.craft == craft and (self._counts[key] or not misfit(augment, self.item, ()))
        ]

    @property
    def for_other_items(self) -> list[Offer]:
        return [
            Offer(tally_control(key), augment, reason)
            for key, augment in self.catalog.augments.items()
            if not self._counts[key] and (reason := misfit(augment, self.item, ()))
        ]

    def _count(self, augment: Augment) -> int:
        name = tally_control(augment.key)
        return self.controls.count(name, most=MAX_COUNT) if augment.repeats else int(self.controls.prompt(name, False))

    def _price(self) -> int | None:
        """A blank field, or one that can't be used, leaves the default price."""
        if not self.controls.prompt("view.price", "").strip():
            return None
        price = self.controls.count("view.price", default=-1, most=MAX_NUMBER)
        return price if price >= 0 else None
