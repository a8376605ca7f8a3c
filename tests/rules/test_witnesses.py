"""Every catalog entry that the engine claims to apply is seen to change a fight."""

import pytest

from rules.registry import games
from tests.rules.witnessing import witnesses

SYSTEMS = ("systopia", "crystallix", "saluna", "soluna")


def applied(system):
    sections = games()[system].ruleset().catalog.sections()
    return {f"{name}.{key}": entry.applied for name, section in sections.items() for key, entry in section.items()}


@pytest.mark.parametrize(
    "witness",
    [each for system in SYSTEMS for each in witnesses(system)],
    ids=lambda each: f"{each.system}-{each.entry}",
)
def test_the_entry_changes_the_fight_as_the_book_says(witness):
    assert applied(witness.system)[witness.entry]
    assert witness.without != witness.having
    assert (witness.play(False), witness.play(True)) == (witness.without, witness.having)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_applied_entry_has_a_witness(system):
    """A judgement's witness shows that the GM is asked."""
    witnessed = {each.entry for each in witnesses(system)}
    assert [entry for entry, how in applied(system).items() if how and entry not in witnessed] == []
