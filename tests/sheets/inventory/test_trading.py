import pytest

from tests.helpers import Remote, at_once


@pytest.fixture
def rich(draft):
    return draft.fund(30_000)


def holdings(character):
    read = character.read()
    return read["money"], read["gear"], read["sheet"]


def test_a_purchase_is_paid_for_listed_and_explained_in_the_ledger(rich):
    reply = rich.post("purchases/", item="cube", quantity=3)
    assert (reply.status_code, reply.json()["money"]) == (201, 28_500)
    [item] = rich.get("items/").json()["results"]
    assert [item[key] for key in ("id", "item", "quantity", "equipped")] == ["cube", "cube", 3, False]
    ledger = rich.get("ledger/").json()["results"]
    assert [(line["amount"], line["reason"]) for line in ledger] == [(-1500, "Bought Cube ×3"), (30_000, "Pay")]


def test_items_stack_and_shields_do_not(rich):
    for item in ("cube", "cube", "human-shield", "human-shield"):
        rich.post("purchases/", item=item)
    assert {key: entry["quantity"] for key, entry in rich.read()["gear"].items()} == {
        "cube": 2,
        "human-shield": 1,
        "human-shield-2": 1,
    }


@pytest.mark.parametrize(
    ("purchase", "status"),
    [
        ({"item": "god-shield"}, 422),
        ({"item": "cube", "quantity": 10**9}, 422),
        ({"item": "cube", "quantity": 0}, 400),
        ({"item": "cube", "quantity": -1}, 400),
        ({"item": "moon"}, 400),
    ],
)
def test_a_refused_purchase_changes_nothing(rich, purchase, status):
    before = rich.read()
    assert rich.post("purchases/", **purchase).status_code == status
    assert rich.read() == before


def test_a_discount_applies_and_selling_returns_half_of_what_was_paid(rich):
    rich.patch(build={"abilities": {"shopping-expertise": 2}})
    [cube] = rich.get("shop/?search=CUBE+element&kind=item").json()["results"]
    assert [part["value"] for part in cube["price"]["parts"]] == [500, -150]
    rich.post("purchases/", item="cube", quantity=3)
    rich.patch(build={"abilities": None})
    assert rich.post("sales/", gear="cube", quantity=2).json()["money"] == 30_000 - 3 * 350 + 350
    assert rich.post("sales/", gear="cube", quantity=2).status_code == 409


def test_a_part_used_item_sells_for_what_is_left(rich):
    rich.post("purchases/", item="megavitamins")
    rich.post("actions/", action="item.megavitamins")
    assert rich.post("sales/", gear="megavitamins").json()["money"] == 24_000 + 2000


def test_the_resale_share_is_a_house_rule(approved, table, gm):
    table.house_rules = {"resale_percent": 100}
    table.save()
    approved.by(gm).fund(500)
    approved.post("purchases/", item="cube")
    assert approved.post("sales/", gear="cube").json()["money"] == 500


def test_a_ready_character_cannot_buy_more_than_it_may_carry(approved, table, gm):
    table.house_rules = {"items_carried": 2}
    table.save()
    approved.by(gm).fund(5000)
    assert [approved.post("purchases/", item="cube", quantity=n).status_code for n in (3, 2)] == [422, 201]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("purchases/", {"item": "human-shield"}),
        ("purchases/", {"item": "cube", "quantity": 2}),
        ("sales/", {"gear": "cube"}),
        ("ledger/", {"amount": -20, "reason": "Inn"}),
        ("actions/", {"action": "item.cube"}),
    ],
)
def test_undo_restores_the_sheet_and_the_balance_by_one_compensating_entry(rich, route, body):
    rich.post("purchases/", item="cube")
    before = holdings(rich)
    spent = before[0] - rich.post(route, **body).json()["money"]
    assert rich.post("undo/").status_code == 200
    assert holdings(rich) == before
    assert len(rich.get("ledger/").json()["results"]) == (4 if spent else 2)


def test_what_was_used_cannot_be_refunded_but_what_was_only_equipped_can(rich):
    spray = rich.post("purchases/", item="healing-spray").json()["version"]
    rich.post("actions/", action="item.healing-spray")
    assert rich.post("undo/", version=spray).status_code == 409
    shield = rich.post("purchases/", item="human-shield").json()["version"]
    rich.patch(gear={"human-shield": {"equipped": True}})
    assert [rich.post("undo/", version=shield).status_code for _ in range(2)] == [200, 409]
    assert holdings(rich)[:2] == (29_000, {})


def test_income_that_was_spent_cannot_be_undone(rich):
    rich.post("purchases/", item="cube")
    assert rich.post("undo/", version=2).status_code == 422


def test_a_gift_moves_gear_and_money_and_is_undone_on_both_sides(rich, owner):
    friend = Remote.create(owner, name="Brann")
    rich.post("purchases/", item="cube", quantity=3)
    before = holdings(rich), holdings(friend)
    reply = rich.post("gifts/", to=friend.id, gear="cube", quantity=2, money=100).json()
    assert reply["report"]["title"] == "Gave 100 coins and Cube ×2 to Brann"
    assert (rich.items(), friend.items(), friend.read()["money"]) == ({"cube": 1}, {"cube": 2}, 100)
    assert friend.post("undo/").status_code == 409
    rich.post("undo/")
    assert (holdings(rich), holdings(friend)) == before


def test_a_gift_that_was_spent_stays_given(rich, owner):
    friend = Remote.create(owner)
    rich.post("gifts/", to=friend.id, money=500)
    friend.post("purchases/", item="cube")
    assert rich.post("undo/").status_code == 422
    assert rich.read()["money"] == 29_500


def test_a_gift_needs_a_recipient_who_can_be_seen_and_may_take_it(rich, approved, owner, outsider):
    others = (rich, Remote.create(owner, system="saluna"), Remote.create(outsider), approved)
    assert [rich.post("gifts/", to=other.id, money=1).status_code for other in others] == [400, 400, 404, 403]


def test_after_approval_only_a_gm_enters_money_and_old_trades_stand(ready, request, gm):
    ready.fund(500)
    approved = request.getfixturevalue("approved")
    assert approved.post("ledger/", amount=5, reason="Found").status_code == 403
    assert approved.post("undo/", version=2).status_code == 403
    assert approved.by(gm).fund(5).read()["money"] == 505


def test_equipping_shows_its_difference_first_and_offers_a_swap(draft):
    draft.patch(gear={"old": {"item": "human-shield", "equipped": True}, "new": {"item": "demigod-shield"}})
    difference = draft.get("items/new/equipping/").json()
    assert (difference["effects"], difference["replaces"]) == (["Evasion 11 → 18"], "Human Shield")
    sheet = draft.patch(**difference["patch"]).json()["sheet"]
    assert (sheet["legal"], sheet["stats"]["evasion"]["value"]) == (True, 18)


@pytest.mark.django_db(transaction=True)
def test_racing_purchases_never_overdraw(rich, owner):
    replies = at_once(owner.user, 8, lambda client, _: rich.by(client).post("purchases/", item="human-shield"))
    assert sorted(reply.status_code for reply in replies) == [201] * 3 + [422] * 5
    assert (rich.read()["money"], len(rich.read()["gear"])) == (0, 3)


@pytest.mark.django_db(transaction=True)
def test_the_same_purchase_or_refund_sent_twice_at_once_applies_once(rich, owner):
    def buy(client, _):
        return client.post(rich.url + "purchases/", {"item": "cube"}, format="json", headers={"Idempotency-Key": "k"})

    assert {reply.status_code for reply in at_once(owner.user, 4, buy)} == {201}
    assert rich.read()["money"] == 29_500
    at_once(owner.user, 4, lambda client, _: rich.by(client).post("undo/", version=3))
    assert rich.read()["money"] == 30_000


@pytest.mark.django_db(transaction=True)
def test_gifts_that_cross_do_not_deadlock(rich, owner):
    pair = rich, Remote.create(owner).fund(10)
    replies = at_once(
        owner.user, 6, lambda client, n: pair[n % 2].by(client).post("gifts/", to=pair[1 - n % 2].id, money=2)
    )
    assert ({reply.status_code for reply in replies}, pair[1].read()["money"]) == ({201}, 10)


def test_a_null_quantity_is_refused_and_buys_nothing(draft):
    refusal = draft.fund(20_000).post("purchases/", item="human-shield", quantity=None)
    assert (refusal.status_code, refusal.json()["field"], draft.items()) == (400, "quantity", {})
