"""Taking an award off the sheets that it went to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from uuid import UUID

from django.utils import timezone

from campaigns.access import Access
from campaigns.awards.item_trails import Lot, Stack, follow
from campaigns.awards.rewards import GivenItem, Share, mastery_patch
from campaigns.models import Award
from campaigns.saving import save
from campaigns.webhooks import causes
from rules.documents import Document, combine
from rules.fields import MAX_NUMBER
from rules.gear import belongings
from rules.play import trade
from rules.wording import times
from sheets.characters.loading import OpenCharacter
from sheets.characters.storing import Record, store_patches
from sheets.characters.tables import lock_all
from sheets.history.revisions import seen_state_at
from sheets.history.undoable import UNDOABLE
from sheets.models import Revision

# Stored awards are recognised by these words, so they can't change.
HAD_LEFT = "Had left the campaign, and keeps it."
Characters = Mapping[UUID, OpenCharacter]


def shares_of(award: Award) -> list[Share]:
    return [Share.model_validate(share) for share in award.shares]


def take_award_back(access: Access, award: Award) -> None:
    """Reverse an award, and flag each share with what had been spent or couldn't be taken."""
    award.reversed_at = timezone.now()
    _take_back(access, award, {share.character for share in shares_of(award)})
    causes.awarded(award)


def finish_reversals(access: Access, awards: Iterable[Award], payees: list[OpenCharacter]) -> list[OpenCharacter]:
    """Before paying again what `awards` paid, take it back from those who were away when it was reversed.

    Gives the payees as they are now.
    """
    ids, changed = {opened.row.pk for opened in payees}, False
    for award in awards:
        if back := {share.character for share in shares_of(award) if HAD_LEFT in share.flags} & ids:
            _take_back(access, award, back)
            changed = True
    if not changed:
        return payees
    fresh = _lock(access, ids)
    return [fresh[opened.row.pk] for opened in payees]


def items_kept(awards: Iterable[Award]) -> defaultdict[UUID, Counter[str]]:
    """Count the items that reversing these awards couldn't take, by character and then by name."""
    kept: defaultdict[UUID, Counter[str]] = defaultdict(Counter)
    for share in (share for award in awards for share in shares_of(award)):
        for item in share.items:
            kept[share.character][item.name] += item.quantity if HAD_LEFT in share.flags else item.kept
    return kept


def _take_back(access: Access, award: Award, whose: set[UUID]) -> None:
    shares = shares_of(award)
    characters = _lock(access, whose)
    due = {share.character: share for share in shares if share.character in characters}
    for share in shares:
        if share.character in whose:
            share.flags = [] if share.character in due else [HAD_LEFT]
    items = [(share, item) for share in due.values() for item in share.items]
    places = _find(access, award, items, characters)
    characters |= _lock(access, {stack.character for stacks in places for stack in stacks} - characters.keys())
    places = [{stack: most for stack, most in stacks.items() if stack.character in characters} for stacks in places]
    patches = _removals(items, places, characters)
    _settle_revisions(award, {Stack(share.character, item.gear) for share, item in items}.union(*places))
    writes = [
        _reversal(characters[key], due.get(key), patches.get(key, {}), award.reason) for key in sorted({*due, *patches})
    ]
    for (before, _, _), after in zip(writes, store_patches(writes), strict=True):
        if debtor := due.get(before.row.pk):
            debtor.flags[:0] = [problem.message for problem in after.sheet.worse_than(before.sheet)]
    award.shares = [share.model_dump(mode="json") for share in shares]
    save(award)


def _settle_revisions(award: Award, stacks: set[Stack]) -> None:
    """Bar undoing what was done with the items since. Undoing a sale would otherwise bring one back."""
    holders = {stack.character for stack in stacks}
    since = Revision.objects.filter(character__in=holders, created_at__gt=award.created_at, kind__in=UNDOABLE)
    touching = [
        key
        for key, character, changes in since.values_list("pk", "character", "changes").iterator()
        if any(path[0] == "gear" and Stack(character, path[1]) in stacks for path, _, _ in changes if len(path) > 1)
    ]
    Revision.objects.filter(pk__in=touching).update(settled=True)


def _lock(access: Access, ids: set[UUID]) -> dict[UUID, OpenCharacter]:
    """Lock the characters, binned ones too, so that a stay in the bin doesn't save a reward."""
    return {opened.row.pk: opened for opened in lock_all(access.user, access.campaign.characters.filter(pk__in=ids))}


def _find(
    access: Access, award: Award, items: Sequence[tuple[Share, GivenItem]], characters: Characters
) -> list[dict[Stack, int]]:
    """Find where each item may be. After an import with no history, the first version must have it by name."""
    owners = {share.character for share, _ in items}
    imported = Revision.objects.filter(character__in=owners, version=1, created_at__gt=award.created_at)
    names_at_import = {key: _first_names(characters[key]) for key in imported.values_list("character", flat=True)}
    lots = []
    for share, item in items:
        names = names_at_import.get(share.character)
        traceable = names is None or names.get(item.gear) == item.name
        lots.append(Lot(Stack(share.character, item.gear), item.quantity if traceable else 0))
    return follow(access.campaign.pk, lots, award.created_at)


def _first_names(opened: OpenCharacter) -> dict[str, str]:
    gear = belongings(opened.parse(seen_state_at(opened, 1)).gear, opened.ruleset.items)
    return {key: thing.name for key, thing in gear.items()}


def _removals(
    items: Sequence[tuple[Share, GivenItem]], places: Sequence[dict[Stack, int]], characters: Characters
) -> dict[UUID, Document]:
    """Make the patches that remove the items, and flag each share with what is gone or came from someone else."""
    taken: Counter[Stack] = Counter()
    # An item that can be in one place only goes first, lest another be taken from there in its stead.
    for (share, item), stacks in sorted(zip(items, places, strict=True), key=lambda pair: len(pair[1])):
        item.kept = item.quantity
        for stack in sorted(stacks, key=lambda stack: stack.character != share.character):
            holder = characters[stack.character]
            entry = holder.content.gear.get(stack.gear)
            if entry and (amount := min(item.kept, stacks[stack], entry.quantity - taken[stack])):
                taken[stack] += amount
                item.kept -= amount
                if stack.character != share.character:
                    share.flags.append(f"Had passed {times(item.name, amount)} on, so {holder.row.name} lost it.")
        if item.kept:
            share.flags.append(f"No longer had {times(item.name, item.kept)}.")
    patches: dict[UUID, Document] = {}
    for (key, gear), amount in taken.items():
        patches[key] = combine(patches.get(key, {}), trade.removal(characters[key].gear[gear], amount))
    return patches


def _reversal(
    opened: OpenCharacter, share: Share | None, removals: Document, reason: str
) -> tuple[OpenCharacter, Document, Record]:
    """Work out a share's reversal. Money and EXP can go below zero, so that the sheet shows what is owed."""
    if share is None:
        return opened, removals, Record(Revision.Kind.AWARD, f"Taken back from someone else's award: {reason}.")
    exp = max(min(opened.state["build"]["exp"] - share.exp, MAX_NUMBER), -MAX_NUMBER)
    patch = combine({"build": {"exp": exp}} | removals, mastery_patch(opened, share.mastery, -1))
    summary = " ".join([f"Taken back: {reason}.", *share.flags])
    return opened, patch, Record(Revision.Kind.AWARD, summary, min(-share.money, MAX_NUMBER - opened.money))
