"""One run over a folder."""

from collections.abc import Collection
from dataclasses import dataclass

from questhall.sync import folder
from questhall.sync.deletions import Verdict, settle_missing
from questhall.sync.errors import Stop
from questhall.sync.exchange import Exchange
from questhall.sync.feed import follow_feed
from questhall.sync.matching import match, with_new_id
from questhall.sync.state import Record


@dataclass(frozen=True)
class Choices:
    """The user's answers to what an earlier run reported."""

    keep_mine: Collection[str] = ()
    keep_theirs: Collection[str] = ()
    missing: Verdict | None = None


def sync_folder(exchange: Exchange, choices: Choices) -> None:
    state, report = exchange.state, exchange.report
    for name in (*choices.keep_mine, *choices.keep_theirs):
        if not (exchange.folder / name).is_file():
            raise Stop(f"There is no file {name} in {exchange.folder}.")
    follow_feed(exchange)
    for record in list(state.records.values()):
        exchange.finish_write(record)
    _set_aside(exchange, choices.keep_theirs)

    files, unreadable = folder.scan(exchange.folder)
    for name, fault in unreadable.items():
        report.problem(name, fault)
    known, new = match(files, unreadable, state.records)
    _settle_fileless(exchange, known, {file.name for file in files}, unreadable, choices.missing)
    for file in new:
        with report.about(file.name):
            stamped = with_new_id(file)
            known[stamped.document["id"]] = stamped
    for key, file in sorted(known.items(), key=lambda pair: pair[1].name):
        with report.about(file.name):
            exchange.sync(state.records.get(key) or Record(id=key), file, keep_mine=file.name in choices.keep_mine)


def _settle_fileless(
    exchange: Exchange, known: Collection[str], names: set[str], unreadable: Collection[str], verdict: Verdict | None
) -> None:
    records = list(exchange.state.records.values())
    kept = sum(record.id in known and bool(record.bases) and not record.gone for record in records)
    fileless = [record for record in records if record.id not in known and record.file not in unreadable]
    # A file that was saved over with another character wasn't deleted.
    missing = [each for each in fileless if each.file and each.bases and not each.gone and each.file not in names]
    wanted = [record for record in fileless if record not in missing]
    settle_missing(exchange, missing, kept, unreadable, verdict)
    for record in wanted:
        with exchange.report.about(record.file or record.id):
            exchange.fetch(record)


def _set_aside(exchange: Exchange, names: Collection[str]) -> None:
    if not names:
        return
    files, unreadable = folder.scan(exchange.folder)
    known, _ = match(files, unreadable, exchange.state.records)
    for name in names:
        for record in list(exchange.state.records.values()):
            if (known[record.id].name if record.id in known else record.file) == name:
                # First, or a run cut short here would take the file for deleted.
                record.file = ""
                exchange.state.save(record)
        exchange.report.did(name, f"moved to {folder.set_aside(exchange.folder / name)}")
