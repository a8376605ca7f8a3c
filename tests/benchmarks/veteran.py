from rules.registry import games


def veteran_document():
    """A legal Systopia character of level 200, with 20 attacks and 100 items."""
    game = games()["systopia"]
    document = game.samples["kestrel"].document()
    build, items = document["build"], list(game.ruleset().catalog.items)
    build |= {"exp": 50 * 200 * 199, "stats": dict.fromkeys(build["stats"], 38)}
    extra = {key: value for key, value in build["attacks"]["a2"].items() if key != "slot"}
    for number in range(len(build["attacks"]), 20):
        build["attacks"][f"x{number}"] = extra | {"name": f"Technique {number}"}
    for number in range(len(document["gear"]), 100):
        document["gear"][f"i{number}"] = {"item": items[number % len(items)], "order": number}
    return document
