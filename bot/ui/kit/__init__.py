"""What screens are made of: text, posts, replies, controls, modals and options."""
