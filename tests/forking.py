"""Runs the `questhall` command in a fork of a process that has already imported the games and the libraries.

That saves each of the tests' many servers and commands a few seconds. Django's settings are still read afresh.
"""

import multiprocessing
import os
import subprocess
import sys

CONTEXT = multiprocessing.get_context("forkserver")
CONTEXT.set_forkserver_preload(["tests.preloaded"])


class ForkedCommand:
    """The part of `subprocess.Popen` that the tests use. All that it prints goes to `log`."""

    def __init__(self, arguments, env, log):
        self.process = CONTEXT.Process(target=run_command, args=(arguments, env, log))
        self.process.start()
        self.pid, self.terminate, self.kill = self.process.pid, self.process.terminate, self.process.kill

    def poll(self):
        return self.process.exitcode

    def wait(self, timeout):
        self.process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("questhall", timeout)
        return self.poll()


def run_command(arguments, env, log):
    from questhall.cli import main

    os.setsid()
    # uvicorn would hand its workers the descriptor that multiprocessing has put here, which they don't inherit.
    sys.stdin = None
    os.environ.clear()
    os.environ.update(env)
    with log.open("w") as output:
        for descriptor in (1, 2):
            os.dup2(output.fileno(), descriptor)
    main(arguments)
