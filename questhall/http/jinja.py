"""The template environment."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache, lru_cache, partial
from operator import call
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.template.backends.utils import csrf_input
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.safestring import SafeString
from django.utils.timesince import timesince, timeuntil
from django_htmx.jinja import htmx_script
from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemLoader,
    PrefixLoader,
    StrictUndefined,
    Template,
    pass_environment,
)
from markupsafe import Markup

from questhall.http import choices, emblems, figures, game_icons, preloads
from questhall.http.markdown import markdown, page_budget, plain_text
from questhall.http.release import release
from rules import wording
from rules.collation import sort_key
from rules.fields import in_order, next_order
from rules.game import AnyGame
from rules.registry import games

ADDRESSES_CACHED = 4096
_when_shown = lazy(call, SafeString)


@lru_cache(ADDRESSES_CACHED, typed=True)
def url(name: str, *arguments: Any) -> str:
    return reverse(name, args=arguments)


def ago(moment: datetime) -> str:
    since = timezone.now() - moment
    if since < timedelta(minutes=1):
        return "just now"
    if since >= timedelta(weeks=4):
        return f"{timesince(moment, depth=1)} ago"
    unit = next(each for each in (timedelta(days=1), timedelta(hours=1), timedelta(minutes=1)) if since >= each)
    return _short_while_ago(since // unit * unit)


@cache
def _short_while_ago(since: timedelta) -> str:
    """Under a month, the words don't depend on the date. Django is slow to find them, and a list needs dozens."""
    return f"{timesince(datetime.min, datetime.min + since, depth=1)} ago"


def terms(text: str, game: AnyGame) -> Markup:
    """Make the game's terms in some text explain themselves. A page that has a `game` doesn't need this."""
    if not game.glossary:
        return Markup.escape(text)
    return Markup('<span data-glossary="{}">{}</span>').format(url("glossary", game.key), text)


@pass_environment
def by_name(env: Environment, entries: Iterable[Any], attribute: str | int = "name") -> list[Any]:
    """Sort strings, or entries by an attribute or index, in natural order."""

    def name(entry: Any) -> str:
        return entry if isinstance(entry, str) else str(env.getitem(entry, attribute))

    return sorted(entries, key=lambda entry: sort_key(name(entry)))


def one_csrf_input(request: HttpRequest) -> dict[str, Any]:
    """Give all of a page's forms the same token. Django would mask a new one for each, and a list has dozens."""
    return {"csrf_input": _when_shown(cache(partial(csrf_input, request)))}


class PageTemplate(Template):
    def render(self, *arguments: Any, **context: Any) -> str:
        with page_budget():
            return super().render(*arguments, **context)


def game_templates() -> PrefixLoader:
    """Find `<key>/<file>` in a game's own package, as `templates/<key>/<file>` or `templates/<file>`."""
    folders = {key: game.folder / "templates" for key, game in games().items()}
    return PrefixLoader({key: FileSystemLoader([folder / key, folder]) for key, folder in folders.items()})


def environment(**options: Any) -> Environment:
    options["loader"] = ChoiceLoader([options["loader"], game_templates()])
    env = Environment(**{**options, "undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True})
    env.template_class = PageTemplate
    env.globals.update(emblems.GLOBALS | game_icons.GLOBALS)
    env.globals.update(
        counted=wording.counted,
        figures=figures,
        icon=figures.icon,
        in_order=in_order,
        next_order=next_order,
        get_messages=get_messages,
        htmx_script=htmx_script,
        bin_days=settings.BIN_LIFETIME.days,
        fonts=preloads.fonts,
        modules=preloads.modules,
        release=release,
        sign_up_is=lambda *modes: settings.SIGN_UP in modes,
        static=static if settings.DEBUG else cache(static),
        url=url,
        uuid4=uuid4,
    )
    env.filters.update(
        ago=ago,
        by_id=lambda entries: {entry.id: entry for entry in entries},
        by_name=by_name,
        decimal=wording.decimal,
        in_words=wording.in_words,
        options=choices.options,
        ticks=choices.ticks,
        percent=wording.percent,
        plain_text=plain_text,
        listed=wording.listed,
        markdown=markdown,
        number=wording.number,
        signed=wording.signed,
        spaced=wording.spaced,
        terms=terms,
        timesince=timesince,
        timeuntil=timeuntil,
    )
    return env
