"""Compare every search with an independent one, on seeded random boards, for a stated time."""
