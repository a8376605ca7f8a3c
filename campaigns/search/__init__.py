"""Search over all of a campaign that a member may see, with the same results on either database."""
