"""Pictures of a campaign's world, with pins that lead to its pages and missions."""
