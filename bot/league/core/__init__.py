"""What every use case stands on: who is calling, transactions, posts, questions and timers."""
