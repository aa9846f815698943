"""How the outbox reaches Discord."""
