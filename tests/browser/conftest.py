import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.builder import Builder
from tests.browser.chromium import find_chromium
from tests.browser.people import Person
from tests.server import serving

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    executable = find_chromium()
    if executable is None:
        pytest.skip("No browser: install Chromium (on Debian, `apt install chromium`) or set QUESTHALL_TEST_BROWSER.")
    # Package scope, as Django refuses to query while Playwright's event loop is running.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=["--disable-gpu"])


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as server:
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def new_page(browser, server):
    """Each has cookies of its own. A script's error fails the test."""
    contexts, errors = [], []

    def make(width=1280, **options):
        # A service worker would answer requests before a test's `route` saw them. test_app.py allows it.
        options.setdefault("service_workers", "block")
        options.setdefault("base_url", server.url)
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def gm(new_page):
    return Person(new_page(timezone_id="Europe/Paris"), "gm").sign_up()


@pytest.fixture
def newcomer(new_page):
    """On a phone, with no account yet."""
    return Person(new_page(390, timezone_id="America/New_York", locale="en-US"), "player")


@pytest.fixture
def player(newcomer):
    return newcomer.sign_up()


@pytest.fixture
def builder(page):
    """A guest's blank Systopia character."""
    return Builder.start(page, "systopia")
