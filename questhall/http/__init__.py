"""HTTP helpers that every app shares: errors, bodies, idempotency keys, paging and rate limits."""
