"""What a player does between fights."""
