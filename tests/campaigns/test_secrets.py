from django.db import transaction

from tests.campaigns.world import SECRET, all_routes, furnish, start_fight

VIEWS = ("", f"?search={SECRET[:-1]}", "?tab=history", "?tab=review", "?tab=play", "?tab=gear&part=money", "?open=seen")


def readable(values):
    """Every address that these values can fill in."""
    for address, _ in all_routes():
        try:
            yield "/" + address.format(**values)
        except KeyError:
            assert "account" in address or "auth/" in address or "{session}" in address, address


def test_no_secret_is_in_anything_that_a_player_can_read(hall, hero, fellow):
    values = furnish(hall, hero, fellow)
    values |= start_fight(hall, values)
    addresses = {
        *readable(values),
        *readable(values | {"mission": values["lost"], "clan": values["rival"]}),
        values["calendar"],
    }
    addresses = sorted(address for address in addresses if "/schema/" not in address)
    seen_by_gm = [address for address in addresses if SECRET.encode() in hall.gm.get(address).content]
    assert len(seen_by_gm) > 10
    for address in addresses:
        for view in VIEWS if address.startswith(("/characters/", "/compendium/")) else ("",):
            reply = hero.client.get(address + view)
            assert SECRET.encode() not in reply.content, address + view
            assert not [key for key in values["hidden"].values() if key.encode() in reply.content], address + view


def test_a_secret_thing_looks_like_one_that_does_not_exist(hall, hero, fellow):
    values = furnish(hall, hero, fellow)
    for address, _ in all_routes():
        if any(f"{{{name}}}" in address for name in values["hidden"]):
            for method in ("get", "post", "patch", "delete"):
                with transaction.atomic():
                    reply = getattr(hero.client, method)("/" + address.format(**values | values["hidden"]))
                    # A body or a method can be refused before anything is looked up.
                    assert reply.status_code in (400, 404, 405), (method, address)
                    assert SECRET not in reply.text
