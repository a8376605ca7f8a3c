"""After the server is restored from a backup, a version's number may stand for something else, or for nothing."""

from questhall.sync import folder
from questhall.sync.exchange import AS_NEW, Exchange
from questhall.sync.folder import File
from questhall.sync.matching import match
from questhall.sync.patches import edits
from questhall.sync.state import Record


def forget_what_was_undone(exchange: Exchange) -> None:
    """Each character that isn't as it was last seen is fetched anew. A file that may be its only copy is set aside."""
    state, report = exchange.state, exchange.report
    if not state.records:
        return
    report.did(exchange.server.url, "restored from a backup, so every character is checked")
    files, unreadable = folder.scan(exchange.folder)
    known, _ = match(files, unreadable, state.records)
    for record in list(state.records.values()):
        current, file = exchange.server.read(record.id), known.get(record.id)
        last_seen = max((base.server for base in record.bases.values()), key=lambda each: each["version"], default=None)
        if current and current == last_seen:
            # A write that went unanswered isn't in the backup, and its edits are still in the file.
            record.latest, record.gone, record.unanswered = current["version"], False, None
            state.save(record)
            continue
        if file and last_seen and (current is None or edits(current, file.document)):
            _set_aside(exchange, record, file, "isn't in the backup" if current is None else "differs in the backup")
        elif file is None and record.file in unreadable:
            report.did(record.file, f"moved to {folder.set_aside(exchange.folder / record.file)}")
        state.forget(record)


def _set_aside(exchange: Exchange, record: Record, file: File, news: str) -> None:
    base, place = record.base_of(file.document), folder.set_aside(file.path)
    if base and not edits(base.file, file.document):
        exchange.report.did(file.name, f"moved to {place}, as it {news}")
    else:
        exchange.report.problem(file.name, f"It {news}. Your unsent edits are in {place}.\n{AS_NEW} and move it back.")
