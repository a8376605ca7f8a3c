"""The `questhall` command."""

import argparse
import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from questhall.serving import prepare, serve
from questhall.sync import command as sync
from questhall.upkeep.backup_file import BackupError
from rules.registry import BrokenGame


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
    if options.command in ("backup", "restore"):
        _copy(options)
        return
    with _explaining_failure():
        lines = prepare(options.host, demo=options.demo, public_demo=options.public_demo)
    serve(options.host, options.port, options.workers, lines)


def _copy(options: argparse.Namespace) -> None:
    with _explaining_failure():
        django.setup()
        # Models can only be imported once Django is set up.
        from questhall.upkeep.backup import back_up
        from questhall.upkeep.restore import restore

        try:
            if options.command == "backup":
                back_up(options.file)
            else:
                restore(options.file, replace=options.replace)
        except OSError as error:
            sys.exit(f"Questhall can't use {options.file}: {error.strerror}.")
    print(f"{'Backed up to' if options.command == 'backup' else 'Restored from'} {options.file}")


@contextmanager
def _explaining_failure() -> Iterator[None]:
    try:
        yield
    except (BackupError, BrokenGame, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except (DatabaseError, OSError, sqlite3.Error) as error:
        sys.exit(f"Questhall can't open its data. Check DATABASE_URL and QUESTHALL_DATA_DIR.\n{error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="questhall", description="Character sheets for homebrew tabletop games.")
    commands = parser.add_subparsers(dest="command", required=True)
    serving = commands.add_parser("serve", help="apply migrations, then serve the site")
    serving.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serving.add_argument("--port", type=_port, default=8000, help="default: %(default)s")
    serving.add_argument("--workers", type=_workers, default=1, help="processes; default: %(default)s")
    serving.add_argument("--demo", action="store_true", help="add samples and a campaign, and print the sign-ins")
    serving.add_argument("--public-demo", action="store_true", help="the same, on an address that others can reach")
    commands.add_parser("backup", help="copy the database to one file").add_argument("file", type=Path)
    restoring = commands.add_parser("restore", help="load a backup, into either kind of database")
    restoring.add_argument("file", type=Path)
    restoring.add_argument("--replace", action="store_true", help="delete what the database holds now")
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
