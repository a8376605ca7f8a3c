"""`make bench`. Its arguments name the parts to run; by default, all."""

import os
import sys

from tests.benchmarks import (
    board,
    deliveries,
    editor,
    evaluation,
    forecast,
    limits,
    live,
    scale,
    sheet,
    slash,
    stock,
    suggestions,
    table,
    tactic,
    vault,
    world,
)

PARTS = {
    part.__name__.rpartition(".")[2]: part
    for part in (
        evaluation,
        sheet,
        editor,
        scale,
        live,
        deliveries,
        slash,
        table,
        world,
        tactic,
        forecast,
        suggestions,
        board,
        limits,
        vault,
        stock,
    )
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {min(unknown)}. There is {', '.join(PARTS)}.")
print(f"On {'PostgreSQL' if os.environ.get('DATABASE_URL') else 'SQLite'}, with {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    PARTS[name].main()
