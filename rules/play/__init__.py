"""What all games share at the table: actions, dice, the clock, gear and trade. All of it is pure."""
