"""Maps for an encounter's board: pictures, Universal VTT files, ready layouts, and those that scenes keep."""
