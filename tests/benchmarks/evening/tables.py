"""What people do. Each table has a GM and four players, who all build, all post or all fight."""

import asyncio
import re
from itertools import count
from random import Random

SEATS = 5
# The mean seconds between one person's edits; one person's posts; and the presses of whoever's turn it is.
EDIT_EVERY, POST_EVERY, PRESS_EVERY = 6, 30, 4
# The share of a builder's writes that are rolls, and of posts that mention someone who is away.
ROLLS, MENTIONS = 0.2, 0.3
JAB = {"attacks": {"jab": {"name": "Jab"}}, "stats": {"strength": 20}}
OGRE = {"hp": 100_000, "attacks": {"bite": {"name": "Bite", "damage": 1}}}


class Table:
    def __init__(self, number, pages, absent):
        self.pages, self.gm, self.absent, self.random = pages, pages[0], absent, Random(number)
        self.activity = (self.post, self.fight, self.build)[number % 3]
        self.route, self.sheets, self.numbers = "", {}, count()
        self.webhook = self.device = None
        self.is_playing = True

    async def gather(self):
        """Make the campaign and its characters, with what the first release has, and open everyone's sheet."""
        campaign = (await self.gm.api("POST", "campaigns/", name=f"{self.gm.name}'s table", system="systopia"))["id"]
        self.route, builds = f"campaigns/{campaign}/", self.activity == self.build
        code = (await self.gm.api("POST", f"{self.route}invites/"))["code"]
        for page in (*self.pages[1:], self.absent):
            await page.api("POST", f"invites/{code}/accept/")
        for page in self.pages:
            fields = {"name": page.name, "campaign": campaign, "build": JAB, "status": "draft" if builds else "ready"}
            sheet = f"characters/{(await page.api('POST', 'characters/', system='systopia', **fields))['id']}/"
            if not builds and page != self.gm:
                await self.gm.api("POST", f"{sheet}approve/")
            self.sheets[page], page.subject = sheet, sheet if builds else self.route
        for page, sheet in self.sheets.items():
            page.since = int(re.search(r'data-since="(\d+)"', await page.open(f"/{sheet}"))[1])

    async def play(self, upgraded, discord, pushes):
        """The first release has no threads or deadlines, so everyone builds until the upgrade."""
        await asyncio.gather(*(self._build(page, lambda: not upgraded.is_set()) for page in self.pages))
        await self.activity(discord, pushes)

    async def build(self, discord, pushes):
        await asyncio.gather(*(self._build(page, lambda: self.is_playing) for page in self.pages))

    async def post(self, discord, pushes):
        self.webhook, route = discord.webhook(), "account/notifications/"
        await self.gm.api("POST", f"{self.route}webhooks/", url=self.webhook.url, topics=["posts"])
        self.device = pushes.subscribe((await self.absent.api("GET", route))["push_key"])
        await self.absent.api("POST", f"{route}devices/", **self.device.subscription)
        await asyncio.gather(*(self._post(page) for page in self.pages))

    async def fight(self, discord, pushes):
        ogre = (await self.gm.api("POST", f"{self.route}npcs/", name="Ogre", block=OGRE))["id"]
        route = f"encounters/{(await self.gm.api('POST', f'{self.route}encounters/'))['id']}/"
        await self.gm.api("POST", f"{route}combatants/", npc=ogre)
        units = {each["id"]: each["name"] for each in (await self.gm.api("POST", f"{route}start/"))["combatants"]}
        for unit in units:
            await self.gm.api("PATCH", f"{route}combatants/{unit}/", position=1)
        await self.gm.api("PATCH", route, auto_foes=True, turn_limit=600)
        for page in self.pages:
            await page.open(f"/{route}")
        players, foe = {page.name: page for page in self.pages}, next(key for key in units if units[key] == "Ogre")
        state = await self.gm.api("GET", route)
        while await self._pause(PRESS_EVERY):
            if (page := players.get(units[state["turn"]])) is None:
                # A job is playing the ogre's turn.
                state = await self.gm.api("GET", route)
                continue
            unit = f"{route}combatants/{state['turn']}/"
            await page.write("attack", page.name, "POST", f"{unit}actions/", {"action": "attack.jab", "targets": foe})
            await self._pause(PRESS_EVERY)
            reply = await page.write("turn", page.name, "POST", f"{unit}end-turn/", {"moment": state["moment"]})
            state = reply.json() if reply.is_success else await self.gm.api("GET", route)

    async def _build(self, page, goes_on):
        while await self._pause(EDIT_EVERY, goes_on):
            if self.random.random() < ROLLS:
                await page.write("roll", page.name, "POST", f"{self.sheets[page]}rolls/", {"roll": "3d6"})
            else:
                await page.edit(self.sheets[page], self._words(page))

    async def _post(self, page):
        await page.open(f"/{self.route}threads/")
        while await self._pause(POST_EVERY):
            words = self._words(page) + (f" @{self.absent.name}" if self.random.random() < MENTIONS else "")
            await page.write("post", words, "POST", f"{self.route}posts/", {"text": words})

    def _words(self, page):
        return f"{page.name} says {next(self.numbers)}."

    async def _pause(self, mean, goes_on=None):
        """Think for a while, and say whether to go on."""
        goes_on, seconds = goes_on or (lambda: self.is_playing), self.random.uniform(0.1, 1.9) * mean
        while seconds > 0 and goes_on():
            await asyncio.sleep(min(seconds, 1))
            seconds -= 1
        return goes_on()


async def leave_a_fight_running(gm, turn_limit):
    """Start a fight that nobody plays, so that only its deadlines move it on. Gives its id."""
    route = f"campaigns/{(await gm.api('POST', 'campaigns/', name='By post', system='systopia'))['id']}/"
    ogre = (await gm.api("POST", f"{route}npcs/", name="Ogre", block=OGRE))["id"]
    fight = (await gm.api("POST", f"{route}encounters/"))["id"]
    for side in ("party", "foes"):
        await gm.api("POST", f"encounters/{fight}/combatants/", npc=ogre, side=side)
    await gm.api("PATCH", f"encounters/{fight}/", turn_limit=turn_limit)
    await gm.api("POST", f"encounters/{fight}/start/")
    return fight
