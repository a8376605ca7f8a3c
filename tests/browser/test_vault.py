from playwright.sync_api import expect

from tests.browser.accessibility import accessibility_faults, scans
from tests.campaigns.vaults.calls import files_in, png, zip_of

FILES = {"Coast/Café.md": b"Near the [[Mill]]. ![[map.png]]", "Mill.md": b"", "map.png": png(), "Plan.pdf": b"%PDF"}


def choose(gm, body):
    gm["vault:zip"].set_input_files({"name": "Lore.zip", "mimeType": "application/zip", "buffer": body})


@scans("vault")
def test_a_gm_previews_a_folder_imports_it_and_exports_it(gm, player, tmp_path):
    for name, content in FILES.items():
        (path := tmp_path / "Lore" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    campaign = gm.host(player, "systopia")
    gm.page.goto(f"/{campaign}vault/")
    gm["vault:folder"].set_input_files(tmp_path / "Lore")
    gm.sees("Lore has 2 notes and 1 picture to import, and 1 file to skip.")
    gm.sees("Lore/Plan.pdf")
    assert accessibility_faults(gm.page) == []
    gm.press("Import them")
    gm.sees("Imported 2 notes.")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Download the vault").click()
    assert files_in(download.value.path().read_bytes()).keys() >= {"Coast/Café.md", "Pictures/map.png.webp"}
    gm.press("See the pages", "link")
    gm.press("Café", "link")
    expect(gm["text"].get_by_role("img", name="map")).to_have_js_property("naturalWidth", 8)
    player.page.goto(f"/{campaign}vault/")
    player.sees("There are no pages to export yet.")
    assert accessibility_faults(player.page) == []


def test_a_lost_reply_is_retried_without_importing_twice(gm, player):
    campaign = gm.host(player, "systopia")
    gm.page.goto(f"/{campaign}vault/")
    choose(gm, b"words")
    gm.sees("That isn't a whole zip file.")
    choose(gm, zip_of(FILES))
    gm.page.route("**/pages/import/", lambda route: (route.fetch(), route.abort()), times=1)
    gm.press("Import them")
    gm.press("Retry")
    gm.sees("Imported 2 notes.")
    assert [page["title"] for page in gm.api("GET", f"{campaign}pages/")["results"]] == ["Café", "Mill"]
    choose(gm, zip_of(FILES))
    gm.sees("This campaign already has these pages.")
