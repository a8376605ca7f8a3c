"""A campaign's pages, pictures and maps, and its bin."""

from tests.campaigns.calls import done, results
from tests.campaigns.maps.maps import png
from tests.campaigns.vaults.calls import bring
from tests.campaigns.world import add_picture
from tests.campaigns.world_maps.calls import Chart
from tests.campaigns.world_pages.calls import Wiki
from tests.releases.filling import NOTES

SECRET = "The landlord is a smuggler."


def write_the_world(hall, player, mission):
    """Gives the page that has a secret and a picture, and that picture."""
    gm, picture = hall.gm, add_picture(hall, hall.gm)
    coast = Wiki.create(hall, "The coast", kind="folder", shown_to="all")
    text = f"{NOTES}\n\n## Cellar\n\n{picture['text']} [[Ogre]] drinks here. #harbour See [[Nowhere yet]]."
    inn = Wiki.create(hall, "The tavern", text, kind="place", shown_to="all", parent=coast.id, aliases=["The Gull"])
    Wiki.create(hall, "Diary", "We slept at [[The tavern#Cellar|the inn]].", by=player, tags=["travel"])
    inn.set(title="The inn", text=f"{text}\n\n%%The ale is watered.%%\n\n> [!secret]\n> {SECRET} [[The plot]]")
    done(gm, "post", f"{inn.route}passages/reveal/", passage=results(gm, f"{inn.route}passages/")[0]["id"])
    plot = Wiki.create(hall, "The plot", "[[Lurker]] waits under [[The Gull]].", kind="lore")
    Wiki.create(hall, "A letter", "Come alone.", kind="handout").set(shown_to=[str(player.user.pk)])
    bring(hall, {"People/Ferryman.md": "---\ntags: [river]\n---\nHe knows [[The inn]]. ![[oar.png]]", "oar.png": png()})

    chart, below = Chart(hall, "The bay"), Chart(hall, "The tunnels", shown_to="gms")
    assert chart.upload(png()).status_code == 200
    for target in (inn.id, plot.id, mission, below.id):
        chart.pin(target=target)
    chart.pin(label="X marks the spot", x=0.9, y=0.1, shown_to=[str(player.user.pk)])
    fill_the_bin(hall, chart)
    return {"page": inn.id, "secret": SECRET, "picture": picture["id"]}


def fill_the_bin(hall, chart):
    mission = hall.mission(name="Rewritten", status="draft", scenes={"cut": {"name": "A cut scene", "text": NOTES}})
    done(hall.gm, "patch", mission, scenes={"cut": None})
    for route in (
        chart.pin(label="A slip"),
        Chart(hall, "An old map").route,
        Wiki.create(hall, "An old page", NOTES).route,
        hall.mission(name="Called off"),
        f"npcs/{hall.add('npcs', name='Written out')['id']}/",
        f"clans/{hall.add('clans', name='Disbanded', rival=True)['id']}/",
        f"journal/{hall.add('journal', title='Torn out')['id']}/",
        f"encounters/{hall.add('encounters', name='Never fought', layout='tavern')['id']}/",
    ):
        done(hall.gm, "delete", route)
