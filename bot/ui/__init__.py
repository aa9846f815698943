"""What Discord shows: cards, controls, pictures and delivery of the outbox."""
