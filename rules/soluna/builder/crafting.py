"""The Craft tab: which items can be made, and which augments each can take."""

from typing import NamedTuple

from rules.options import Choice
from rules.soluna.actions.crafting import ProjectForm
from rules.soluna.actions.prompts import count_control
from rules.soluna.catalog.types import Augment
from rules.soluna.combat.crafting import misfit


class AugmentOption(NamedTuple):
    name: str
    """The name of its control."""
    augment: Augment
    unavailable: str


class Workshop(ProjectForm):
    @property
    def item_choices(self) -> list[Choice]:
        return [Choice(item.key, f"{item.name}: {item.worth}") for item in self.catalog.base_items.values()]

    def augment_options(self, craft: str) -> list[AugmentOption]:
        """List the augments for this type of item. One that was chosen stays, so that it can be taken off."""
        fitted = self.project.augments if self.project else []
        return [
            AugmentOption(count_control(key), augment, "" if self.counts[key] else misfit(augment, self.item, fitted))
            for key, augment in self.catalog.augments.items()
            if augment.craft == craft and (self.counts[key] or not misfit(augment, self.item, ()))
        ]

    @property
    def for_other_items(self) -> list[AugmentOption]:
        return [
            AugmentOption(count_control(key), augment, reason)
            for key, augment in self.catalog.augments.items()
            if not self.counts[key] and (reason := misfit(augment, self.item, ()))
        ]
