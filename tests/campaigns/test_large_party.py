"""What a page offers in place of a control for each of many characters."""

from tests.campaigns.calls import done


def test_a_large_party_is_offered_in_lists_that_stay_short(hall, player):
    heroes = [hall.hero(player, f"Hero {number}", approved=False) for number in range(14)]
    first, last = heroes[0].id, heroes[-1].id

    def offered(address, *ids):
        page = hall.gm.get(address).content.decode()
        return [f'id="{each}"' in page for each in ids]

    session = hall.add("sessions", attending=[first])["id"]
    assert offered(f"{hall.page}sessions/", f"late:{session}:attending", f"late:{session}:{last}") == [True, False]
    clan = f"clans/{hall.add('clans', name='Lanterns', leader=first)['id']}/"
    for hero in heroes[-12:]:
        done(hall.gm, "post", f"{clan}members/", member=hero.id)
    assert offered(f"/{clan}?open={last}", f"rank:{last}:rank", f"rank:{first}:rank") == [True, False]
