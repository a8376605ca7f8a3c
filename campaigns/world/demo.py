"""The demo campaign's small world."""

from uuid import UUID

from campaigns.access import Access
from campaigns.world.operations import create_page
from campaigns.world.shapes import PageFields
from rules.validation import parse

TOWN = """A salt town at the foot of the [[Greywater Pass]], where every road ends at a weighing house.

[[The Lantern Company]] rents the rooms over [[The Leaning Lamp]]. [[Governor Ysolde Marr|The governor]] has the hill.

## Trouble

> [!warning] Posted at the gate
> The granary is shut until further notice. See [[Rats in the Granary]].

> [!secret]
> Salt leaves town by night, through [[The Old Mine]]. The tallies are forged by [[The Silver Hand]]."""
INN = """The floor slopes, so the best tables are uphill. A bed costs 1d4 coins, as the landlady's mood takes her.

## Rumours

Roll 1d3 over a drink.

1. There are lights in [[The Old Mine]] again.
2. The courier never reached the [[Greywater Pass]]. %%True. He is in the governor's cellar.%%
3. Nobody has seen the [[Harbour Master]] since spring."""
GOVERNOR = """Twelve years in office, and never seen without her gloves.

> [!secret] What the gloves hide
> A ring with the mark of [[The Silver Hand]]. She means to be robbed at [[The Governor's Ball]], by herself."""
MINE = """Shut since the roof fell, forty years ago. A fall down the main shaft deals 3d6.

![[Lights in the Old Mine]]

Something has been nesting in the first gallery:

![[{foe}]]"""
LETTER = "*You know the mark on that coin. Say nothing, and come alone to [[The Leaning Lamp]] at dusk.*"
NOTES = "The coin is too heavy to be the crown's. Ask at [[The Leaning Lamp]] who has been spending silver."


def write_world(gm: Access, player: Access, foe: str) -> dict[str, UUID]:
    """Write the pages, and return their ids by title. `foe` is the name of a revealed NPC."""
    pages: dict[str, UUID] = {}

    def write(title: str, kind: str, text: str, under: str = "", by: Access = gm, **more: object) -> None:
        fields = {"title": title, "kind": kind, "text": text, "parent": pages.get(under), "shown_to": "all"}
        pages[title] = create_page(by, parse(PageFields, fields | more)).id

    write("Saltmere", "place", TOWN, tags=["town"])
    write("The Leaning Lamp", "place", INN, "Saltmere", tags=["town", "rumours"], aliases=["The Lamp"])
    write("Governor Ysolde Marr", "person", GOVERNOR, "Saltmere", tags=["town"])
    write("Greywater Pass", "place", "Two days by wagon, and one in three is lost to rockslides.", tags=["wilds"])
    write("The Old Mine", "place", MINE.format(foe=foe), "Greywater Pass", tags=["wilds"])
    write("The Silver Hand", "faction", "Forgers, led by [[Governor Ysolde Marr]].", shown_to="gms")
    # The player's inbox has this one, and not all the pages that the campaign began with.
    gm.campaign.pages.update(revealed_at=None, reveals={})
    write("An unsigned letter", "handout", LETTER, shown_to=[str(player.user.pk)])
    write("What we know of the coin", "lore", NOTES, by=player, tags=["rumours"])
    return pages
