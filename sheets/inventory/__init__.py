"""Gear, the shop, gifts and the ledger."""
