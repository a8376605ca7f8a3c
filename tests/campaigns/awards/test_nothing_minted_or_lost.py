"""Random play through the API, against a plain tally of what each character should have.

Each reward's item has a name of its own, and renaming keeps its first word, so the tally can count it anywhere.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tests.campaigns.calls import Hall, call, done
from tests.helpers import Remote

STARTING_EXP = 43_500
ITEMS_EACH = 2
anyone = st.integers(0, 2)
some_of_them = st.sets(anyone, min_size=1)
choice = st.integers(0, 11)


@dataclass(eq=False)
class Hero:
    remote: Remote
    exp: int = STARTING_EXP
    money: int = 0
    items: Counter = field(default_factory=Counter)
    left: bool = False
    binned: bool = False
    in_clan: bool = True

    @property
    def here(self):
        return not (self.left or self.binned)

    def read(self):
        """Its EXP, money and items. Only its player's unbinning shows a character that is in the bin."""
        shown, items = self.remote.read(), Counter()
        for entry in shown["gear"].values():
            items[entry["name"].split()[0]] += entry["quantity"]
        return shown["build"]["exp"], shown["money"], items


@dataclass(eq=False)
class Reward:
    route: str
    item: str
    exp: int
    money: int
    standing: bool = False
    paid: dict = field(default_factory=dict)
    """The EXP and money that each hero has from it now."""
    payees: list = field(default_factory=list)
    ever_paid: set = field(default_factory=set)

    def body(self):
        return {"exp": self.exp, "money": self.money, "items": {"a": {"name": self.item, "quantity": ITEMS_EACH}}}


class Bookkeeping(RuleBasedStateMachine):
    def __init__(self, gm, player, fellow):
        super().__init__()
        self.gm, self.hall, self.numbers = gm, Hall(gm, player, fellow), count()
        self.heroes = [
            Hero(self.hall.hero(owner, name)) for owner, name in ((player, "A"), (player, "B"), (fellow, "C"))
        ]
        self.clan, self.treasury = f"clans/{self.hall.add('clans', name='Lanterns')['id']}/", 0
        for hero in self.heroes:
            done(gm, "post", f"{self.clan}members/", member=hero.remote.id)
        self.mission = Reward("", "Medal", 100, 70)
        self.mission.route = self.hall.mission(reward=self.mission.body())
        self.awards, self.undoable, self.used = [], [], Counter()
        self.complete({0, 1})

    def present(self, indexes=range(3)):
        return [self.heroes[index] for index in sorted(indexes) if self.heroes[index].here]

    def pay(self, reward, heroes):
        for hero in heroes:
            self.refund(reward, hero)
            exp = max(reward.exp, -max(hero.exp, 0))
            reward.paid[hero] = exp, reward.money
            hero.exp, hero.money = hero.exp + exp, hero.money + reward.money
        reward.standing, reward.payees = True, heroes
        reward.ever_paid.update(heroes)

    def refund(self, reward, hero):
        exp, money = reward.paid.pop(hero, (0, 0))
        hero.exp, hero.money = hero.exp - exp, hero.money - money

    def recount(self, item):
        """Like items can't be told apart, so who gave one up is the server's to say. Gives how many there are."""
        for hero in self.heroes:
            if hero.binned:
                self.unbin_hero(hero)
            hero.items[item] = hero.read()[2][item]
        return sum(hero.items[item] for hero in self.heroes)

    def check_taken_back(self, reward, award):
        reachable = [hero for hero in reward.payees if not hero.left]
        for hero in reachable:
            self.refund(reward, hero)
        reward.standing, item = False, reward.item
        ids = {hero.remote.id for hero in reachable}
        lines = [line for share in award["shares"] if share["character"] in ids for line in share["items"]]
        due, kept = sum(line["quantity"] for line in lines), sum(line["kept"] for line in lines)
        before = sum(hero.items[item] for hero in self.heroes)
        outside = {hero: hero.items[item] for hero in self.heroes if hero.left}
        assert before - self.recount(item) == due - kept
        assert outside == {hero: hero.items[item] for hero in outside}
        assert kept <= self.used[item] + sum(outside.values())

    @rule(who=some_of_them, exp=st.sampled_from([0, 500, -100_000]), money=st.sampled_from([0, 40, -15]))
    def award(self, who, exp, money):
        if heroes := self.present(who):
            reward = Reward("", f"Token{next(self.numbers)}", exp, money)
            reward.route = f"awards/{self.hall.award(*(hero.remote for hero in heroes), **reward.body())['id']}/"
            self.pay(reward, heroes)
            self.awards.append(reward)
            for hero in heroes:
                hero.items[reward.item] += ITEMS_EACH

    @precondition(lambda self: self.awards)
    @rule(which=choice)
    def reverse(self, which):
        reward = self.awards.pop(which % len(self.awards))
        self.check_taken_back(reward, done(self.gm, "post", f"{reward.route}reverse/"))

    @precondition(lambda self: not self.mission.standing)
    @rule(who=some_of_them)
    def complete(self, who):
        if heroes := self.present(who):
            mission = self.mission
            done(self.gm, "post", f"{mission.route}complete/", attended=[hero.remote.id for hero in heroes])
            self.pay(mission, heroes)
            issued = self.recount(mission.item) + self.used[mission.item]
            assert ITEMS_EACH * len(heroes) <= issued <= ITEMS_EACH * len(mission.ever_paid)

    @precondition(lambda self: self.mission.standing)
    @rule(new_money=st.sampled_from([70, 30]))
    def void(self, new_money):
        self.check_taken_back(self.mission, done(self.gm, "post", f"{self.mission.route}void/")["award"])
        self.mission.money = new_money
        done(self.gm, "patch", self.mission.route, reward={"money": new_money})

    @rule(who=anyone)
    def leave_or_rejoin(self, who):
        hero = self.heroes[who]
        if not hero.binned:
            assert hero.remote.patch(campaign=self.hall.id if hero.left else None).status_code == 200
            hero.left, hero.in_clan = not hero.left, False
            # A character in debt isn't approved, and the tally holds either way.
            hero.remote.by(self.gm).post("approve/")

    @rule(who=anyone)
    def bin_or_unbin(self, who):
        hero = self.heroes[who]
        if hero.binned:
            self.unbin_hero(hero)
        else:
            assert hero.remote.client.delete(hero.remote.url).status_code == 204
            hero.binned, hero.in_clan = True, False

    def unbin_hero(self, hero):
        assert hero.remote.post("unbin/").status_code == 200
        hero.binned = False

    def stack(self, hero, which):
        gear = {} if hero.binned else hero.remote.read()["gear"]
        key = sorted(gear)[which % len(gear)] if gear else None
        return key, key and gear[key]["name"].split()[0]

    @rule(who=anyone, which=choice)
    def rename(self, who, which):
        hero = self.heroes[who]
        key, item = self.stack(hero, which)
        if key:
            assert hero.remote.patch(gear={key: {"name": f"{item} no. {next(self.numbers)}"}}).status_code == 200

    def trade(self, hero, reply, move):
        """`move` makes the change in the tally, or with −1 undoes it. A refusal must change nothing."""
        assert reply.status_code < 500
        if reply.status_code < 300:
            move(1)
            self.undoable.append((hero, hero.remote.read()["version"], move))

    @rule(who=anyone, step=st.integers(1, 2), which=choice, quantity=st.integers(1, 2), money=st.sampled_from([0, 25]))
    def give(self, who, step, which, quantity, money):
        giver, taker = self.heroes[who], self.heroes[(who + step) % 3]
        key, item = self.stack(giver, which)

        def move(sign):
            for hero, way in ((giver, -sign), (taker, sign)):
                hero.items[item] += way * quantity
                hero.money += way * money

        if key and giver.here and taker.here:
            reply = giver.remote.post("gifts/", to=taker.remote.id, gear=key, quantity=quantity, money=money)
            self.trade(giver, reply, move)

    @rule(who=anyone, which=choice, quantity=st.integers(1, 2), drop=st.booleans())
    def use_up(self, who, which, quantity, drop):
        hero = self.heroes[who]
        key, item = self.stack(hero, which)
        quantity = quantity if drop else 1

        def move(sign):
            hero.items[item] -= sign * quantity
            self.used[item] += sign * quantity

        if key and drop:
            self.trade(hero, hero.remote.post("sales/", gear=key, quantity=quantity), move)
        elif key:
            self.trade(hero, hero.remote.post("actions/", action=f"item.{key}"), move)

    @precondition(lambda self: self.undoable)
    @rule(back=st.integers(1, 2))
    def undo(self, back):
        hero, version, move = entry = self.undoable[-min(back, len(self.undoable))]
        reply = hero.remote.post("undo/", version=version)
        assert reply.status_code < 500
        if reply.status_code == 200:
            move(-1)
            self.undoable.remove(entry)

    @rule(who=anyone, amount=st.sampled_from([20, -20, 60]))
    def transfer(self, who, amount):
        hero = self.heroes[who]
        if hero.here:
            if not hero.in_clan:
                hero.in_clan = bool(done(self.gm, "post", f"{self.clan}members/", member=hero.remote.id))
            reply = call(self.gm, "post", f"{self.clan}treasury/", amount=amount, character=hero.remote.id)
            if reply.status_code == 201:
                hero.money, self.treasury = hero.money - amount, self.treasury + amount
            assert done(self.gm, "get", self.clan)["treasury"] == self.treasury >= 0

    @invariant()
    def everyone_has_what_the_tally_says(self):
        for hero in self.heroes:
            if not hero.binned:
                assert hero.read() == (hero.exp, hero.money, hero.items)


def test_no_money_exp_or_item_is_minted_or_lost(gm, player, fellow):
    quick = settings(max_examples=4, stateful_step_count=30, deadline=None, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(seed(11)(lambda: Bookkeeping(gm, player, fellow)), settings=quick)
