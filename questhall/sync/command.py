"""The command's options and exit status."""

import argparse
import os
import sys
from pathlib import Path

import httpx

from questhall.sync.errors import Stop
from questhall.sync.exchange import Exchange
from questhall.sync.report import Report, say
from questhall.sync.run import Choices, sync_folder
from questhall.sync.server import Server, how_to_get_a_token
from questhall.sync.state import locked_state

IN_STEP, PROBLEMS, STOPPED, INTERRUPTED = 0, 1, 2, 130
TIMEOUT_SECONDS = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="made if it doesn't exist")
    parser.add_argument("--server", type=_site, required=True, metavar="URL", help="such as http://127.0.0.1:8000")
    parser.add_argument("--token", help="default: QUESTHALL_TOKEN, which other users of the machine can't see")
    for side, does in (("mine", "let this file's edits win a conflict"), ("theirs", "set it aside and fetch it anew")):
        parser.add_argument(f"--keep-{side}", action="append", default=[], type=_file_name, metavar="FILE", help=does)
    parser.add_argument("--missing", choices=("bin", "fetch"), help="what to do with characters whose files are gone")


def run(options: argparse.Namespace) -> int:
    report = Report()
    try:
        headers = {"Authorization": f"Bearer {_token(options)}", "Accept": "application/json"}
        if both := set(options.keep_mine) & set(options.keep_theirs):
            raise Stop(f"Choose --keep-mine or --keep-theirs for {both.pop()}, not both.")
        with locked_state(options.folder) as state, httpx.Client(headers=headers, timeout=TIMEOUT_SECONDS) as client:
            exchange = Exchange(options.folder, Server(options.server, client), state, report)
            sync_folder(exchange, Choices(set(options.keep_mine), set(options.keep_theirs), options.missing))
    except (Stop, OSError) as error:
        say(str(error), sys.stderr)
        return STOPPED
    except KeyboardInterrupt:
        say("Interrupted. Nothing is lost: sync again to finish.", sys.stderr)
        return INTERRUPTED
    if report.problems:
        say(f"{report.problems} to look at. Everything else is in step.", sys.stderr)
        return PROBLEMS
    say("Everything is in step.", sys.stdout)
    return IN_STEP


def _token(options: argparse.Namespace) -> str:
    token: str = (options.token or os.environ.get("QUESTHALL_TOKEN", "")).strip()
    if not (token.isascii() and token.isalnum()):
        fault = "A token has only letters and digits." if token else "Syncing needs a token."
        raise Stop(f"{fault} {how_to_get_a_token(options.server)}")
    return token


def _site(text: str) -> str:
    try:
        url = httpx.URL(text.strip())
    except httpx.InvalidURL as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or url.query or url.fragment:
        raise argparse.ArgumentTypeError("must be the site's address, starting with http:// or https://")
    return str(url).rstrip("/").removesuffix("/api/v1")


def _file_name(text: str) -> str:
    return Path(text).name
