"""The weekly campaign: the map, orders, work, auctions and the arena."""
