"""`questhall serve` starts on each release's data folder, at today's date."""

from tests.releases.files import load, unpack
from tests.server import serving
from tests.wire import PASSWORD, Wire

# With these the site refuses its own `.invalid` addresses before it looks them up, whatever the shell has set.
NO_WAY_OUT = {"EMAIL_URL": "", "QUESTHALL_PUSH_HOSTS": "", "QUESTHALL_WEBHOOK_HOSTS": ""}


def test_an_old_password_signs_in_and_finds_its_campaigns(release, tmp_path):
    with serving(unpack(release, tmp_path), database="", env=NO_WAY_OUT, shortcuts=False) as server:
        token = Wire(server.url).do("POST", "auth/token/", username="gm", password=PASSWORD)["token"]
        campaigns = Wire(server.url, token).do("GET", "campaigns/")["results"]
    stored = load(release / "site.json")["campaigns"].values()
    assert {each["id"] for each in campaigns} == {each["id"] for each in stored}
