"""Maps of a campaign's world, and the pins in them."""

from uuid import UUID

from django.db import models

from campaigns.models.missions import Mission
from campaigns.models.parts import Binnable
from campaigns.models.world import HasAudience, Page, Picture


class WorldMap(HasAudience, Binnable):
    title = models.CharField(max_length=200)
    picture = models.ForeignKey(Picture, models.RESTRICT, null=True, related_name="+")

    edited_fields = ("title", "shown_to")

    def __str__(self) -> str:
        return self.title


class Pin(HasAudience, Binnable):
    """A place on a map, with one target at most.

    It goes out of sight with a binned target, and is deleted with it. Left as a plain label, it could name a secret.
    """

    world_map = models.ForeignKey(WorldMap, models.CASCADE, related_name="pins")
    x = models.FloatField(help_text="From 0 at the picture's left to 1 at its right.")
    y = models.FloatField(help_text="From 0 at its top to 1 at its bottom.")
    label = models.CharField(max_length=200, default="")
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="+")
    mission = models.ForeignKey(Mission, models.CASCADE, null=True, related_name="+")
    other_map = models.ForeignKey(WorldMap, models.CASCADE, null=True, related_name="+")

    edited_fields = ("x", "y", "label", "shown_to", "page_id", "mission_id", "other_map_id")

    def __str__(self) -> str:
        return f"{self.label or self.target}, on {self.world_map}"

    @property
    def target_id(self) -> UUID | None:
        return self.page_id or self.mission_id or self.other_map_id

    @property
    def target(self) -> Page | Mission | WorldMap | None:
        return self.page or self.mission or self.other_map

    @property
    def is_binned(self) -> bool:
        return super().is_binned or any(each.is_binned for each in self._depends_on())

    def is_shown_to(self, player: UUID) -> bool:
        return super().is_shown_to(player) and all(each.is_shown_to(player) for each in self._depends_on())

    def _depends_on(self) -> list[Binnable]:
        return [self.world_map, self.target] if self.target else [self.world_map]
