"""Space on a board: distance, paths, sight, cover and areas. The line is a board one square high."""
