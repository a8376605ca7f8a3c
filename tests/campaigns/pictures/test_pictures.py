from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from django.utils import timezone
from PIL import Image

from campaigns.access import enter
from campaigns.models import LinkName, PageRevision, Picture
from campaigns.pictures import storing
from questhall.upkeep.pruning import prune
from tests.campaigns.calls import done
from tests.campaigns.world import add_picture, picture
from tests.campaigns.world_pages.calls import Wiki


def upload(hall, client, body, **headers):
    return client.post(f"/api/v1/{hall.route}pictures/", body, content_type="image/png", headers=headers)


def encoded(size, kind, **options):
    file = BytesIO()
    Image.new("RGB", size, "red").save(file, kind, **options)
    return file.getvalue()


def pruned_after(days):
    with time_machine.travel(timezone.now() + timedelta(days=days)):
        return prune()["pictures"]


def test_an_upload_is_made_small_and_loses_its_hidden_data(hall, player):
    added = upload(hall, player, encoded((5120, 100), "JPEG", comment=b"my address")).json()
    assert (added["text"], added["width"], added["height"]) == (f"![[{added['name']}]]", 2560, 50)
    served = player.get(added["link"])
    assert Image.open(BytesIO(served.content)).format == "WEBP"
    assert b"my address" not in served.content


@pytest.mark.parametrize("body", [b"", b"<svg/>", picture()[:40]])
def test_what_is_not_a_picture_is_refused(hall, body):
    reply = upload(hall, hall.gm, body)
    assert (reply.status_code, b"JPEG, PNG, WebP or GIF" in reply.content) == (400, True)


def test_a_repeated_upload_is_stored_once(hall):
    first, second = (upload(hall, hall.gm, picture(), **{"Idempotency-Key": "k"}) for _ in range(2))
    assert (second.status_code, second.json(), Picture.objects.count()) == (201, first.json(), 1)


def test_a_player_gets_a_picture_only_while_a_text_shows_it_to_them(hall, player):
    added = add_picture(hall, hall.gm)
    missing = player.get(f"/api/v1/pictures/{hall.id}/")
    page = Wiki.create(hall, "Inn", f"Warm. %%{added['text']}%%", shown_to="all")
    hidden = player.get(added["link"])
    assert (hidden.status_code, hidden.content) == (404, missing.content)
    assert hall.gm.get(f"{added['link']}?see_as={player.user.pk}").status_code == 404
    page.set(text=added["text"])
    shown = player.get(added["link"])
    assert (shown.status_code, shown["Cache-Control"]) == (200, "private, no-cache")
    cached = {"If-None-Match": shown["ETag"]}
    assert player.get(added["link"], headers=cached).status_code == 304
    page.set(shown_to="gms")
    assert player.get(added["link"], headers=cached).status_code == 404


def test_a_players_limit_counts_only_their_own_pictures(hall, player, monkeypatch):
    monkeypatch.setattr(storing, "FOR_A_CAMPAIGN", storing.FOR_A_CAMPAIGN._replace(pictures=1))
    monkeypatch.setattr(storing, "FOR_A_PLAYER", storing.FOR_A_PLAYER._replace(pictures=1))
    replies = [upload(hall, client, picture()) for client in (hall.gm, hall.gm, player, player)]
    assert [reply.status_code for reply in replies] == [201, 409, 201, 409]
    assert b"a player can add 1 pictures" in replies[3].content


def test_pictures_stored_in_bulk_are_found_by_their_names(hall, player):
    images = {"Art/inn.png": encoded((3, 2), "WEBP"), "Art/keep.png": encoded((4, 5), "WEBP")}
    inn, keep = storing.store_pictures(enter(hall.gm.user, hall.id), images)
    Wiki.create(hall, "Inn", "![[inn.png]]", shown_to="all")
    Wiki.create(hall, "A guess", "![[keep.png]]", player)
    assert (keep.width, keep.height) == (4, 5)
    assert [player.get(f"/api/v1/pictures/{each.pk}/").status_code for each in (inn, keep)] == [200, 404]


def test_a_picture_is_pruned_once_nothing_could_bring_it_back(hall, hero):
    spare, shown, earlier, binned, undoable = (add_picture(hall, hall.gm) for _ in range(5))
    page = Wiki.create(hall, "Inn", earlier["text"])
    page.set(text=shown["text"])
    done(hall.gm, "delete", f"journal/{hall.add('journal', title='Day one', text=binned['text'])['id']}/")
    hero.patch(build={"story": {"notes": undoable["text"]}})
    hero.patch(build={"story": {"notes": "None."}})

    def kept():
        return {str(key) for key in Picture.objects.values_list("pk", flat=True)}

    assert (pruned_after(6), pruned_after(8)) == (0, 1)
    assert not LinkName.objects.filter(target=spare["id"]).exists()
    assert kept() == {each["id"] for each in (shown, earlier, binned, undoable)}
    PageRevision.objects.filter(version=1).delete()
    assert pruned_after(31) == 2
    assert kept() == {shown["id"], undoable["id"]}
