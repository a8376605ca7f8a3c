"""A GM's review of a character."""

from dataclasses import asdict
from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from pydantic import RootModel, StringConstraints
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from questhall.accounts.backends import signed_in
from questhall.http.openapi import replies
from rules.character import CharacterName
from rules.fields import Model, Text
from sheets.api.sheet_view import SheetView, documented_write
from sheets.approval.operations import Review, approve, review_of, send_back, waive, withdraw_waiver
from sheets.characters.loading import OpenCharacter, open_character
from sheets.characters.shapes import FullCharacter, Version


class Approval(Model):
    version: Version | None = None
    """The one that you looked at. If the character has changed since, nothing is approved."""


class ReviewComment(Model):
    comment: Annotated[Text, StringConstraints(strip_whitespace=True, min_length=1)]


class WaivedProblem(Model):
    problem: Text
    """A problem's id."""


class NewWaiver(WaivedProblem):
    reason: CharacterName


class CharacterReview(RootModel[Review]):
    pass


class ReviewView(APIView):
    @extend_schema(summary="See what changed since approval", responses=replies({200: CharacterReview}))
    def get(self, request: Request, character_id: UUID) -> Response:
        return Response(asdict(review_of(open_character(signed_in(request), character_id))))


class ApproveView(SheetView):
    @documented_write("Approve a ready character", Approval, shape=FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(character_id, lambda: approve(self.user, character_id, self.read(Approval).version))


class SendBackView(SheetView):
    @documented_write("Send a character back to draft, with a comment", ReviewComment, shape=FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(character_id, lambda: send_back(self.user, character_id, self.read(ReviewComment).comment))


class WaiveView(SheetView):
    @documented_write("Let one problem stand, as it is now", NewWaiver, shape=FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        def write() -> OpenCharacter:
            asked = self.read(NewWaiver)
            return waive(self.user, character_id, asked.problem, asked.reason)

        return self.write(character_id, write)


class UnwaiveView(SheetView):
    @documented_write("Withdraw a waiver", WaivedProblem, shape=FullCharacter)
    def post(self, request: Request, character_id: UUID) -> HttpResponse:
        return self.write(
            character_id, lambda: withdraw_waiver(self.user, character_id, self.read(WaivedProblem).problem)
        )
