"""Names for suggested attacks, from what they are made of."""

from collections.abc import Container
from random import Random

from rules.crystallix.catalog.elements import Element
from rules.crystallix.character import Attack

THEMES: dict[Element | None, tuple[str, ...]] = {
    "fire": ("Ember", "Cinder", "Blazing", "Furnace", "Phoenix"),
    "ice": ("Frost", "Glacier", "Rime", "Winter", "Hailstone"),
    "water": ("Tidal", "Undertow", "Monsoon", "Brine", "Torrent"),
    "electric": ("Volt", "Thunder", "Arc", "Static", "Dynamo"),
    "earth": ("Granite", "Quartz", "Landslide", "Basalt", "Geode"),
    "wind": ("Gale", "Cyclone", "Zephyr", "Squall", "Skyward"),
    "light": ("Prism", "Dawn", "Halo", "Sunlit", "Starlight"),
    "dark": ("Dusk", "Umbral", "Midnight", "Eclipse", "Raven"),
    None: ("Piston", "Chrome", "Turbo", "Rocket", "Clockwork", "Magnet", "Scrap", "Tungsten"),
}
BY_MODULE = {
    "summon": ("Familiar", "Double", "Spirit"),
    "defend": ("Bulwark", "Aegis", "Rampart"),
    "heal": ("Remedy", "Balm", "Blessing"),
    "techno": ("Overclock", "Surge", "Boost"),
    "flex": ("Roar", "Wrath", "War Cry"),
    "regen": ("Overhaul", "Patch-Up", "Repair"),
    "speed": ("Dash", "Feint", "Sidestep"),
    "status-confuse": ("Mirage", "Riddle", "Daze"),
    "status-slowdown": ("Shackle", "Mire", "Snare"),
    "status-grab": ("Clinch", "Grapple", "Vice"),
    "status-blind": ("Flash", "Glare", "Dazzler"),
    "status-disarm": ("Wrench", "Snatch", "Hook"),
    "status-delete": ("Hex", "Hush", "Jinx"),
    "status-corrode": ("Scar", "Sting", "Bite"),
}
"""An attack is named for the first of these that it has."""
BY_SHAPE = {
    ("close", False): ("Smash", "Hammer", "Uppercut", "Crush", "Fist"),
    ("close", True): ("Flurry", "Combo", "Rush", "Frenzy"),
    ("long", False): ("Lance", "Shot", "Bolt", "Cannon"),
    ("long", True): ("Volley", "Barrage", "Salvo", "Hail"),
}
"""By its range, and whether it hits several times."""
SUPERS = ("Finale", "Cataclysm", "Overdrive", "Reckoning", "Crescendo", "Onslaught", "Requiem")
UNARMED = ("Quick Jab", "Roundhouse", "Elbow Drop", "Haymaker", "Snap Kick", "Palm Strike", "Shoulder Check")
LEAPING = ("Flying Kick", "Running Tackle", "Vaulting Knee", "Diving Elbow", "Long Lunge")
ARMED = ("Clean Strike", "Opening Blow", "Sure Stroke", "Steady Hand", "Old Reliable")
PLAIN = ("Crystal", "Rune", "Soul", "Aether", "Astral")
"""For magic that has no element."""


def attack_name(design: Attack, random: Random, taken: Container[str]) -> str:
    """Pick a name, with words that the character's other attacks don't use if there are any."""

    def pick(words: tuple[str, ...]) -> str:
        return random.choice([each for each in words if each.split()[-1] not in taken] or words)

    if design.type == "normal":
        return pick(ARMED if design.weapons else LEAPING if design.range == "long" else UNARMED)
    shape = BY_SHAPE["long" if design.modules.get("range") else "close", bool(design.modules.get("multi-hits"))]
    nouns = next((words for key, words in BY_MODULE.items() if design.modules.get(key)), shape)
    theme = PLAIN if design.element is None and design.source != "tech" else THEMES[design.element]
    return f"{pick(theme)} {pick(SUPERS if design.type == 'super' else nouns)}"
