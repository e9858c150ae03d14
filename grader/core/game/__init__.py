"""The rules of the game: events, XP, prices, badges and the drill schedule."""
