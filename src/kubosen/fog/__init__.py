"""What a side may see. Everything that a player, a bot or a page gets comes through here."""
