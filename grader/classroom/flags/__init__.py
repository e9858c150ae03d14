"""What an instructor should look at in a hand-in, with the evidence. No flag changes a mark."""
