import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.builder import Builder
from tests.server import serving

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    names = (os.environ.get("QUESTHALL_TEST_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    executable = next(filter(None, map(shutil.which, names)), None)
    if executable is None:
        pytest.skip("No browser: install Chromium (on Debian, `apt install chromium`) or set QUESTHALL_TEST_BROWSER.")
    # Package scope, as Django refuses to query while Playwright's event loop is running.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def page(browser, server):
    context = browser.new_context(base_url=server.url, viewport={"width": 1280, "height": 800})
    context.set_default_timeout(15_000)
    errors = []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
    yield context.new_page()
    context.close()
    assert errors == []


@pytest.fixture
def builder(page):
    """A guest's blank Systopia character."""
    return Builder.start(page, "systopia")
