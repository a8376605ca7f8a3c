from base64 import b64decode

from campaigns.models import BinItem, LinkName, Page, PageRevision
from tests.campaigns.calls import done
from tests.campaigns.world import add_picture
from tests.campaigns.world_pages.calls import Wiki
from tests.helpers import PASSWORD


def test_an_account_export_has_its_own_pages_and_pictures_without_secrets(hall, player):
    picture = add_picture(hall, player)
    add_picture(hall, hall.gm)
    Wiki.create(hall, "The GM's", shown_to="all")
    Wiki.create(hall, "Inn", "Warm.", by=player).by(hall.gm).set(text="Warm. %%A trap.%%")
    Wiki.create(hall, "Taken", by=player).by(hall.gm).set(shown_to="gms")
    campaign = done(player, "get", "account/export/")["campaigns"][0]
    assert [(page["title"], page["text"]) for page in campaign["pages"]] == [("Inn", "Warm.")]
    assert [b64decode(each["image"]) for each in campaign["pictures"]] == [player.get(picture["link"]).content]


def test_deleting_an_account_erases_its_private_pages_and_leaves_shared_ones_unsigned(hall, player, fellow):
    picture = add_picture(hall, player)
    inn = Wiki.create(hall, "Inn", picture["text"], by=player)
    Wiki.create(hall, "Diary", by=player, shown_to=[])
    done(player, "delete", Wiki.create(hall, "Old diary", by=player, shown_to=[]).route)
    Wiki.create(hall, "Dream", by=player, shown_to=[]).by(hall.gm).set(text="%%It comes true.%%")
    done(player, "post", "account/delete/", password=PASSWORD)
    assert {page.title: page.shown_to for page in Page.with_binned.all()} == {"Inn": "all", "Dream": "gms"}
    assert (BinItem.objects.count(), PageRevision.objects.count()) == (0, 3)
    assert not LinkName.objects.filter(name__icontains="diary").exists()
    assert (inn.by(fellow).read()["author"], fellow.get(picture["link"]).status_code) == (None, 200)
