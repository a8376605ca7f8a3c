"""`make bench`. Its arguments name the parts to run; by default, all."""

import os
import sys
from importlib import import_module

from tests.benchmarks import PARTS

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no part {min(unknown)}. There is {', '.join(PARTS)}.")
print(f"On {'PostgreSQL' if os.environ.get('DATABASE_URL') else 'SQLite'}, with {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    import_module(f"tests.benchmarks.{name}").main()
