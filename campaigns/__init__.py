"""The GM's half of Questhall. Each module holds one subject's requests, replies and operations."""
