"""Stepping a character's level."""

from typing import Literal
from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from rules.fields import Model
from sheets.api.sheet_view import SheetView, documented_write
from sheets.characters.editing import step_level
from sheets.characters.shapes import FullCharacter


class LevelStep(Model):
    by: Literal[1, -1]


class LevelView(SheetView):
    @documented_write("Go up or down one level, by changing the EXP", LevelStep, shape=FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(character_id, lambda: step_level(self.user, character_id, self.read(LevelStep).by))
