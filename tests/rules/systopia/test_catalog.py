from rules.registry import games


def test_the_catalog_has_every_row_of_the_book():
    catalog = games()["systopia"].ruleset().catalog
    rows = {"skills": 24, "abilities": 33, "benefits": 34, "drawbacks": 13, "shields": 5, "items": 11, "elements": 7}
    assert {name: len(getattr(catalog, name)) for name in rows} == rows
    assert sorted(effect.positive for effect in catalog.status_effects.values()) == [False] * 17 + [True] * 10
    assert all(entry.description for name in [*rows, "status_effects"] for entry in getattr(catalog, name).values())
    assert {key for key, ability in catalog.abilities.items() if ability.stack} == {
        "improved-initiative", "lucky", "prestigious", "stadium-fan", "truth-seer"
    }  # fmt: skip


def test_the_catalogs_api_keeps_the_fields_of_release_0_1_0():
    document = games()["systopia"].ruleset().catalog.document()
    entries = {entry["key"]: entry for section in ("abilities", "status_effects") for entry in document[section]}
    aura = {"stat": "aura_damage", "label": "Aura damage", "unit": "", "values": [1, 2, 2], "per_stack": 0}
    assert entries["elemental-aura"]["grants"] == [aura | {"times": "mental_mod"}]
    assert (entries["elemental-alignment"]["alignment"], entries["elemental-alignment"]["grants"]) == (
        [50, 100, 200],
        [],
    )
    assert (entries["itemologist"]["grants"], "alignment" in entries["itemologist"]) == ([], False)
    assert (entries["slow"]["per_level"], entries["hold"]["per_level"]) == ({"jump_skill": -5, "tumble_skill": -5}, {})
