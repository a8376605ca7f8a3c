import re
from io import BytesIO

import pytest
from PIL import Image

from questhall.http.release import release


def test_a_visitor_gets_a_manifest_with_all_that_installing_needs(visitor):
    reply = visitor.get("/manifest.webmanifest")
    app = reply.json()
    assert reply["Content-Type"] == "application/manifest+json"
    assert (app["name"], app["start_url"], app["display"]) == ("Questhall", "/", "standalone")
    assert {icon["sizes"] for icon in app["icons"] if icon["purpose"] == "any"} == {"192x192", "512x512"}
    for icon in app["icons"]:
        picture = Image.open(BytesIO(visitor.get(icon["src"]).getvalue()))
        assert (picture.format, "{}x{}".format(*picture.size)) == ("PNG", icon["sizes"])


@pytest.mark.parametrize("path", ["/", "/compendium/", "/accounts/sign-in/", "/nowhere/"])
def test_a_page_links_the_manifest_and_names_its_release_and_reader(visitor, owner, path):
    for client, account in ((visitor, "visitor"), (owner, str(owner.user.pk))):
        reply = client.get(path)
        assert '<link rel="manifest" href="/manifest.webmanifest">' in reply.text
        assert f'data-release="{reply["Questhall-Release"]}"' in reply.text
        assert reply["Questhall-Account"] == account


def test_the_service_worker_names_the_release_and_scripts_that_exist(visitor):
    reply = visitor.get("/service-worker.js")
    assert (reply["Content-Type"], reply["Cache-Control"]) == ("text/javascript", "no-cache")
    assert f'const RELEASE = "{reply["Questhall-Release"]}";' in reply.text
    assert {visitor.get(script).status_code for script in re.findall(r'importScripts\("(.+)"\)', reply.text)} == {200}


def test_a_release_is_named_by_what_its_files_hold_and_not_by_where_they_are(settings, tmp_path):
    def release_with(folder, text):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "page.js").write_text(text)
        settings.STATICFILES_DIRS = [tmp_path / folder]
        return release.__wrapped__()

    assert release_with("here", "one") == release_with("there", "one") != release_with("later", "two")
