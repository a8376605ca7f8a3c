def names(hall, by):
    return [(each["name"], each["report"]["title"]) for each in hall.list("rolls", by)]


def test_the_log_has_the_tables_rolls_and_actions_and_keeps_gm_only_ones(hall, hero, player, fellow):
    hero.post("rolls/", roll="2d6")
    hero.post("pools/", pool="hp", change=-12)
    hall.add("rolls", roll="d100", gm_only=True)
    hall.add("rolls", player, roll="d4", gm_only=True)
    public = [("Kestrel", "Took 12 damage"), ("Kestrel", "2d6")]
    assert names(hall, fellow) == public
    assert names(hall, player) == [("player", "d4"), *public]
    assert names(hall, hall.gm) == [("player", "d4"), ("gm", "d100"), *public]


def test_rolls_made_before_joining_stay_out_of_the_log(hall, player):
    hero = hall.hero(player)
    hero.patch(campaign=None)
    hero.post("rolls/", roll="d6")
    hero.patch(campaign=hall.id)
    assert hall.list("rolls") == []
