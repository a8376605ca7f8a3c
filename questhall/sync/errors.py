"""What can go wrong in a run."""


class Stop(Exception):
    """The run can't go on."""


class Problem(Exception):
    """One character can't be brought into step. The others still are."""
