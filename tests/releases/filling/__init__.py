"""The parts of the site that `site.py` puts together, by subject."""

NOTES = "Owes the **ferryman** 3 coins.\n\n- Zoë’s map\n- 剣 <b>and</b> 🎲"
