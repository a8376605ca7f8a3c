import os
import shutil


def find_chromium():
    # The headless shell loads a page in half the time.
    first_choice = os.environ.get("QUESTHALL_TEST_BROWSER", "chromium-headless-shell")
    names = (first_choice, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)
