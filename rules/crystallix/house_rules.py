"""Crystallix's defaults. The book's own calculator is lost, so most derived stats are house rules."""

from typing import Any

from pydantic import model_validator

from rules.crystallix.catalog.formulas import Rate, rate_in_words, scaled_down
from rules.crystallix.catalog.types import STARTING_EXP, CrystallixCatalog, StatKey
from rules.documents import merge
from rules.fields import Amount, Model, Number
from rules.ruleset import HouseRules, Ruleset, exp_at_start, extra_points, house_rule
from rules.wording import number

INHERITED = "It comes from the previous edition's official sheet."
OUR_OWN = "It is Questhall's own, as the book's calculator is lost."


class Scale(Model):
    """base + raw × rate, rounded down, and at most cap."""

    base: Number = 0
    rate: Rate = "1"
    cap: Amount | None = None

    def at(self, raw: int, bonus: int = 0) -> int:
        value = max(self.base + scaled_down(raw, self.rate) + bonus, 0)
        return value if self.cap is None else min(value, self.cap)

    def in_words(self, raw: str) -> str:
        words = (f"{number(self.base)} + " if self.base else "") + raw + rate_in_words(self.rate)
        return words if self.cap is None else f"{words}, at most {number(self.cap)}"


class CrystallixHouseRules(HouseRules):
    starting_exp: Amount = exp_at_start(STARTING_EXP)
    extra_allocation: Number = extra_points("Allocation Points")
    hp: Scale = house_rule(Scale(rate="10"), "HP", f"Worked out from Health. {INHERITED}")
    flux: Scale = house_rule(Scale(), "Flux", f"Worked out from raw Flux. {INHERITED}")
    agi: Scale = house_rule(Scale(base=2, rate="1/10"), "AGI", f"Worked out from Agility. {INHERITED}")
    actions: Scale = house_rule(
        Scale(base=2, rate="1/100", cap=4), "Actions", f"Worked out from Agility. {OUR_OWN} The cap is the book's."
    )
    magic: Scale = house_rule(Scale(), "Magic", f"Worked out from raw Magic. {INHERITED}")
    tech: Scale = house_rule(Scale(), "Tech", f"Worked out from raw Tech. {INHERITED}")
    magitek: Scale = house_rule(Scale(rate="1/2"), "Magitek", f"Worked out from Magic + Tech. {OUR_OWN}")
    dodge: Scale = house_rule(Scale(rate="1/4", cap=50), "Dodge", f"Worked out from raw Dodge. {INHERITED}")
    block_points: Scale = house_rule(
        Scale(rate="1/25"), "Block points", f"Worked out from React, like the book's parry points. {OUR_OWN}"
    )
    uncanny_dodge: Scale | None = house_rule(
        None, "Uncanny Dodge", "Its formula is lost. Sheets show it once a GM gives one, worked out from raw Dodge."
    )
    stagger: Scale | None = house_rule(
        None, "Stagger", "Its formula is lost. Sheets show it once a GM gives one, worked out from Health."
    )
    craft_stat: StatKey = house_rule(
        "versatility",
        "Stat for Engineering, Magitek and Spellcraft",
        "The skill list is lost, and with it these skills' stat. The choice is Questhall's own.",
    )

    @model_validator(mode="before")
    @classmethod
    def _keep_the_rest_of_a_scale(cls, rules: Any) -> Any:
        """A GM who changes only a cap keeps that stat's own base and rate."""
        if not isinstance(rules, dict):
            return rules
        defaults = {key: field.default for key, field in cls.model_fields.items() if isinstance(field.default, Scale)}
        return {
            key: merge(defaults[key].document(), rule) if key in defaults and isinstance(rule, dict) else rule
            for key, rule in rules.items()
        }


CrystallixRules = Ruleset[CrystallixCatalog, CrystallixHouseRules]
