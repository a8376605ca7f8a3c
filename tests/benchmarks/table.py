"""A long thread against a short one, and the inbox of a GM of 40."""

from tests.benchmarks.rig import Browser, beside_floor, floor_server, show, site

SHORT, LONG = 50, 5000


def main():
    print("The open table")
    with site() as running, floor_server() as floor:
        seeded = running.seed("open_table", SHORT, LONG)
        player, gm = (Browser(running.url, seeded[name]) for name in ("player", "gm"))
        pages = [lambda address=address: player.fetch(address) for address in seeded["threads"]]
        inbox = [lambda: gm.fetch("/"), lambda: gm.fetch("/api/v1/inbox/count/")]
        short, long, home, count, base = beside_floor(floor, *pages, *inbox, runs=60)
        show(f"A thread of {SHORT} posts ({short:.0f} ms)", short / base, "× floor")
        show(f"One of {LONG:,}, against that", long / short, "×", 1.2)
        show(f"Needs you, with 40 sheets to review ({home:.0f} ms)", home / base, "× floor")
        show(f"Its count ({count:.0f} ms)", count / base, "× floor")
