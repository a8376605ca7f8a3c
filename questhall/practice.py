"""The practice fight's page. Its address holds the seed and the choices so far, and each request replays them."""

from secrets import randbelow

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from questhall.http.errors import BadInput, Conflict, NotFound
from questhall.http.throttles import CalculationThrottle
from questhall.http.time_limits import heavy_if_slow
from rules.battle.choices import advise
from rules.battle.practice_fight import FOE, HERO, MOST_CHOICES, MOST_ROUNDS, PracticeFight
from rules.checkpoints import TooMuchWork, time_limit
from rules.game import AnyGame
from rules.play.playbook import NotNow
from rules.validation import Malformed
from sheets.characters.loading import game_named

SEEDS = 1_000_000
MOST_SECONDS = 3


@require_safe
def practice_page(request: HttpRequest, system: str) -> HttpResponse:
    """The address has `as` (a sample), `foe`, `seed`, the choices that are `done`, and one more to `do`."""
    CalculationThrottle.check(request)
    game = game_named(system)
    sample, foe = _match(game, request.GET.get("as", ""), request.GET.get("foe", ""))
    match, seed = {"as": sample, "foe": foe}, request.GET.get("seed", "")
    if not seed:
        # With its seed in the address, the first page is the same fight when the player comes back to it.
        return redirect(f"{request.path}?{urlencode(match | {'seed': randbelow(SEEDS)})}")
    if not (seed.isascii() and seed.isdigit() and len(seed) < len(str(SEEDS))):
        raise BadInput(f"The seed must be a whole number below {SEEDS:,}.")
    try:
        with heavy_if_slow(), time_limit(MOST_SECONDS):
            fight = PracticeFight(game, sample, foe, int(seed))
            refusal = _replay(fight, [*request.GET.get("done", "").split(), *request.GET.get("do", "").split()])
            choices = fight.choices()
            context = {
                "game": game,
                "fight": fight,
                "refusal": refusal,
                "address": match | {"seed": seed, "done": " ".join(fight.taken)},
                "choices": choices,
                "advice": advise(fight.battle, HERO, FOE, choices) if choices else None,
                "hero": HERO,
                "most_rounds": MOST_ROUNDS,
                "most_choices": MOST_CHOICES,
            }
            return render(request, "compendium/practice.html", context)
    except TooMuchWork:
        raise Conflict("This fight has become too long to replay. Start another from the primer.") from None


def _match(game: AnyGame, sample: str, foe: str) -> tuple[str, str]:
    """Check who fights whom. One that isn't named is the first that the game lists."""
    if game.practice is None:
        raise NotFound(f"{game.name} has no practice fight.")
    sample = sample or next(iter(game.practice.foes))
    foes = game.practice.foes.get(sample, [])
    if not foes or (foe and foe not in foes):
        raise NotFound(f"{game.name} has no practice fight between those two.")
    return sample, foe or foes[0]


def _replay(fight: PracticeFight, keys: list[str]) -> str:
    """Take the choices in order. If the rules refuse one, stop there and say why."""
    try:
        for key in keys:
            fight.take(key)
    except (NotNow, Malformed) as reason:
        return str(reason)
    return ""
