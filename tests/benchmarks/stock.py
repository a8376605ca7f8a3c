"""Each part that Questhall makes for itself, beside the stock part that it replaces. One that gains nothing must go."""

import os
import time
import timeit
from concurrent.futures import ThreadPoolExecutor

from jinja2 import Environment

from questhall.http.figures import figure
from rules.registry import games
from rules.wording import number, signed
from tests.benchmarks.rig import Browser, resident_mb, show, site

WRITERS, WRITES = 20, 30
FIGURE = """
{%- macro rows(parts) %}{% for part in parts -%}
<tr><td>{{ part.label }}{% if part.standing != "book" %} <span class="standing">{{ part.standing }}</span>{% endif -%}
</td><td>{{ number(part.value) if loop.first else signed(part.value) }}</td></tr>
{%- endfor %}{% endmacro %}
{%- macro breakdown(stat) -%}
<table class="parts">{{ rows(stat.parts) }}<tr class="sum"><th scope="row">{{ stat.label }}</th><td>{{ stat }}</td></tr>
{#- #}</table>{% if stat.remark %}<p class="hint">{{ stat.remark }}</p>{% endif %}
{%- endmacro %}
{%- macro figure(stat, id) -%}
<button type="button" class="figure{{ " by-default" if stat.rests_on_default }}" id="n-{{ id }}"
{#- #} popovertarget="why-{{ id }}" aria-label="{{ stat.label }} {{ stat }}">{{ stat }}</button>
{#- #}<div popover id="why-{{ id }}">{{ breakdown(stat) }}</div>
{%- endmacro %}"""


def main():
    print("Questhall's own parts, and the stock ones")
    html()
    with site() as running:
        for label, taken in running.seed("query_times").items():
            show(f"Finding a character, its campaign and the reader's seat, {label}", taken, "µs")
    for stock, label in (("", "with tuned malloc"), ("malloc", "with glibc's defaults")):
        show(f"A worker's memory after 800 pages from 8 clients, {label}", memory(stock), "MB")
    if not os.environ.get("DATABASE_URL"):
        for stock, label in (("", "queueing for SQLite"), ("sqlite", "with Django's backend")):
            waits = write_times(stock)
            show(f"{WRITERS} writers on 2 workers, {label}: median", waits[len(waits) // 2], "ms")
            show("  the slowest", waits[-1], "ms")


def html():
    game = games()["systopia"]
    stat = game.evaluate(game.samples["kestrel"], game.ruleset()).stats["hp"]
    macro = Environment(autoescape=True).from_string(FIGURE, {"number": number, "signed": signed}).module.figure
    assert macro(stat, "hp") == figure(stat, "hp")
    for render, label in ((figure, "in Python"), (macro, "as a Jinja macro")):
        fastest = min(timeit.repeat(lambda render=render: render(stat, "hp"), number=1000, repeat=7))
        show(f"A number with its breakdown, {label}", 1000 * fastest, "µs")


def site_with(stock, *options):
    return site(*options, env={"DJANGO_SETTINGS_MODULE": "tests.benchmarks.stock_settings", "STOCK": stock})


def memory(stock):
    with site_with(stock) as running:
        veteran = running.seed("veteran")

        def read(client):
            # Each client has threads of its own only if it has a credential of its own.
            browser = Browser(running.url, veteran["session"])
            for turn in range(100):
                tab = ("", "attacks", "gear", "play")[turn % 4]
                browser.fetch(f"/characters/{veteran['id']}/?tab={tab}", Authorization=f"Client {client}")

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(read, range(8)))
        return resident_mb(running.server.process.pid)


def write_times(stock):
    with site_with(stock, "--workers", 2) as running:
        session = running.seed("account", "writer")

        def write(client):
            browser = Browser(running.url, session)
            browser.headers["Authorization"] = f"Client {client}"
            route = f"characters/{browser.api('POST', 'characters/', system='systopia', name='Writer')['id']}/"
            for turn in range(WRITES):
                start = time.perf_counter()
                browser.api("PATCH", route, name=f"Writer {turn}")
                yield 1000 * (time.perf_counter() - start)

        with ThreadPoolExecutor(WRITERS) as pool:
            return sorted(wait for waits in pool.map(lambda each: list(write(each)), range(WRITERS)) for wait in waits)
