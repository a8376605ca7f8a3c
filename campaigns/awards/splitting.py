"""Dividing money and items among characters."""

from collections.abc import Sequence

from campaigns.awards.rewards import Payment, Reward
from sheets.characters.loading import OpenCharacter
from sheets.play.operations import server_dice


def split_among(characters: Sequence[OpenCharacter], reward: Reward) -> list[Payment]:
    """Divide the money and each line of items evenly. EXP isn't divided.

    What is left over goes round one at a time, from a character drawn by lot, so nobody gets two odd items before
    everyone has one.
    """
    count = len(characters)
    next_in_line = server_dice().total(1, count) - 1 if count > 1 else 0

    def shares(total: int) -> list[int]:
        nonlocal next_in_line
        each, left = divmod(total, count)
        first, next_in_line = next_in_line, (next_in_line + left) % count
        return [each + ((place - first) % count < left) for place in range(count)]

    items = {key: shares(item.quantity) for key, item in reward.items.items()}
    payments = []
    for place, (opened, money) in enumerate(zip(characters, shares(reward.money), strict=True)):
        theirs = {
            key: reward.items[key].model_copy(update={"quantity": quantities[place]})
            for key, quantities in items.items()
            if quantities[place]
        }
        payments.append(Payment(opened, Reward(exp=reward.exp, money=money, items=theirs)))
    return payments
