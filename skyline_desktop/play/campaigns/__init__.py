"""Campaigns: what is planned and recorded, and all that follows from that and the fights."""
