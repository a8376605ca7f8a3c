"""The `questhall` command."""

import argparse
import os
import sys

import django
import uvicorn
from django.core.management import call_command, execute_from_command_line
from django.db import DatabaseError, connection

from questhall.sync import command as sync


def main(arguments: list[str] | None = None) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "questhall.settings")
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments[:1] == ["manage"]:
        # Before argparse, which would claim Django's own options.
        execute_from_command_line(["questhall manage", *arguments[1:]])
        return
    options = _parser().parse_args(arguments)
    if options.command == "sync":
        sys.exit(sync.run(options))
    serve(options.host, options.port, options.workers, demo=options.demo)


def serve(host: str, port: int, workers: int, *, demo: bool) -> None:
    try:
        django.setup()
        lines = _prepare_database(demo=demo)
    except (DatabaseError, OSError) as error:
        sys.exit(f"Questhall can't open its data. Check DATABASE_URL and QUESTHALL_DATA_DIR.\n{error}")
    shown_host = f"[{host}]" if ":" in host else host
    print(f"Questhall is at http://{shown_host}:{port}/", *lines, sep="\n", flush=True)
    uvicorn.run(
        "questhall.asgi:application",
        host=host,
        port=port,
        workers=workers,
        lifespan="off",
        log_level="warning",
        # Open event streams would otherwise hold it up for good.
        timeout_graceful_shutdown=2,
    )


def _prepare_database(*, demo: bool) -> list[str]:
    # Models can only be imported once Django is set up.
    from questhall.accounts.guests import remove_expired_guests
    from questhall.demo import install_demo

    call_command("migrate", interactive=False, verbosity=0)
    remove_expired_guests()
    lines = ["Demo sign-ins: player {}, GM {}, password {}".format(*install_demo())] if demo else []
    connection.close()
    return lines


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="questhall", description="Character sheets for homebrew tabletop games.")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve", help="apply migrations, then serve the site")
    serving.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serving.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    serving.add_argument("--workers", type=_workers, default=1, help="processes; default: %(default)s")
    serving.add_argument("--demo", action="store_true", help="add samples and a campaign, and print the sign-ins")
    sync.add_arguments(commands.add_parser("sync", help="keep a folder of character files in step with a server"))
    commands.add_parser("manage", help="run any Django command")
    return parser


def _port(text: str) -> int:
    return _whole_number(text, 1, 65535)


def _workers(text: str) -> int:
    return _whole_number(text, 1, 256)


def _whole_number(text: str, least: int, most: int) -> int:
    if not (text.isdecimal() and least <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}")
    return int(text)
