"""Steps that these tests share."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import NamedTemporaryFile

from tests.server import forked
from tests.wire import Wire


def run(data_dir, *arguments, **options):
    """Gives the command's exit status and all that it printed."""
    with NamedTemporaryFile("r") as log:
        process = forked(data_dir, *arguments, log=Path(log.name), **options)
        try:
            return process.wait(120), log.read()
        finally:
            process.kill()


def together(count, work):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise TimeoutError


def demo_password(server):
    return re.search(r"password (\S+)", server.log.read_text())[1]


def demo_wire(server, username):
    reply = Wire(server.url).do("POST", "auth/token/", username=username, password=demo_password(server))
    return Wire(server.url, reply["token"])


def new_sheet(wire, **fields):
    return f"characters/{wire.do('POST', 'characters/', system='systopia', name='Kestrel', **fields)['id']}/"
