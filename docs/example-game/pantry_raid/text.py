"""What players call things on a plain-text sheet."""

from rules.text.form import Hint, TextForm


class PantryText(TextForm):
    money = "Buttons"
    totals = {"hp": "health", "dodge": ""}
    hints = {"build.knacks": Hint(names=("knacks",), bare=True)}
