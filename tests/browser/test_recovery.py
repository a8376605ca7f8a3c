"""Open pages behind nginx, while their server is killed and PostgreSQL crashes."""

import os
import signal

from playwright.sync_api import expect

from tests.browser.builder import Builder
from tests.browser.people import Person
from tests.questhall.hosting.cluster import running_cluster
from tests.questhall.hosting.proxies import nginx
from tests.server import free_port, serving
from tests.wire import PASSWORD, Wire

# A page that has failed several times waits up to 30 seconds before its next try.
RECOVERED = {"timeout": 60_000}


def test_a_sheet_a_thread_and_an_encounter_catch_up_by_themselves(new_page, tmp_path):
    ports, env = [free_port(), free_port()], {"QUESTHALL_SECRET_KEY": "the same on both"}
    for name in ("one", "two"):
        (tmp_path / name).mkdir()
    with running_cluster() as cluster, nginx(*(f"http://127.0.0.1:{port}" for port in ports)) as url:
        database = cluster.new_database()
        with serving(tmp_path / "one", database=database, port=ports[0], env=env) as first:
            gm, player = (Person(new_page(base_url=url), name).sign_up() for name in ("gm", "player"))
            campaign = gm.host(player, "systopia")
            hero = player.bring(campaign, gm, "systopia")
            fight = f"encounters/{gm.api('POST', f'{campaign}encounters/')['id']}/"
            gm.api("POST", f"{fight}combatants/", npc=gm.api("POST", f"{campaign}npcs/", name="Ogre")["id"])
            gm.api("POST", f"{fight}start/")
            token = Wire(url).do("POST", "auth/token/", username=gm.name, password=PASSWORD)["token"]
            sheet, thread = Builder(player.page.context.new_page()), player.page
            pages = {sheet.page: f"characters/{hero}/?tab=story", thread: f"{campaign}threads/", gm.page: fight}
            for page, address in pages.items():
                with page.expect_response("**/events/*"):
                    page.goto(f"/{address}")
                page.evaluate("window.neverReloaded = true")
            os.killpg(first.process.pid, signal.SIGKILL)

        sheet["build.story.concept"].fill("Typed with no server")
        thread.get_by_label("Write a post").fill("Posted with no server")
        thread.get_by_role("button", name="Post", exact=True).click()
        for page in (sheet.page, thread):
            expect(page.locator("#save-state")).to_have_text("Offline, retrying…")

        with serving(tmp_path / "two", database=database, port=ports[1], env=env) as second:
            cluster.stop()
            cluster.start()
            elsewhere = Wire(second.url, token)
            elsewhere.do("POST", f"{campaign}posts/", text="Said meanwhile")
            elsewhere.do("PATCH", fight, name="The second ford")
            expect(thread.locator("#story")).to_contain_text("Said meanwhile", **RECOVERED)
            expect(gm["turn-bar"]).to_contain_text("The second ford", **RECOVERED)
            for page in (sheet.page, thread):
                expect(page.locator("#save-state")).to_have_text("Saved", **RECOVERED)
            expect(thread.locator(".post", has_text="Posted with no server")).to_have_count(1)

            # Each stream is live again.
            player.api("PATCH", f"characters/{hero}/", build={"story": {"appearance": "Changed elsewhere"}})
            elsewhere.do("POST", f"{campaign}posts/", text="Said afterwards")
            elsewhere.do("PATCH", fight, name="The third ford")
            expect(sheet["build.story.appearance"]).to_have_value("Changed elsewhere", **RECOVERED)
            expect(thread.locator("#story")).to_contain_text("Said afterwards", **RECOVERED)
            expect(gm["turn-bar"]).to_contain_text("The third ford", **RECOVERED)
            assert elsewhere.do("GET", f"characters/{hero}/")["build"]["story"]["concept"] == "Typed with no server"
            assert [page.evaluate("window.neverReloaded") for page in pages] == [True] * 3
