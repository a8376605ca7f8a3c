"""A fight on a board, played by post."""

from rules.registry import games
from tests.campaigns.arena import Arena
from tests.campaigns.calls import done
from tests.campaigns.maps.maps import uploaded, vtt

DAY = 24 * 60 * 60


def fight_on_a_board(hall, player, npc, mission):
    """All are in a closed room, with fog outside it. It is the player's turn, which runs out in a day."""
    sample = next(iter(games()[hall.system].samples.values()))
    scout = hall.hero(player, **sample.document() | {"name": "Scout"})
    arena = Arena(hall, npc, name="In the cellar", characters=[scout.id], mission=mission, scene="vault")
    uploaded(arena, vtt())
    cells = {"2,3": "rough", "4,4": "cover", "8,5": "pit", "8,0": "wall"}
    done(hall.gm, "patch", f"{arena.route}board/", cells=cells, diagonals="alternating")
    arena.post("board/keep/", scene="vault")
    for name, square in {"Scout": [2, 2], "Lurker": [1, 4], "Ogre": [5, 4]}.items():
        arena.set(name, at=square)
    done(hall.gm, "patch", f"{arena.route}board/", fog="by_sight")
    arena.start(["Scout", "Ogre"])
    arena.set("Scout", by=player, standing_order="fight")
    arena.does("Scout", "move/", player, to=[3, 2])
    arena.post("posts/", player, text="I raise the lamp.\n/roll d20 # Look", **{"as": scout.id})
    done(hall.gm, "patch", arena.route, auto_foes=True, turn_limit=DAY)
    return {"id": arena.route.split("/")[1], "scout": scout.id}
