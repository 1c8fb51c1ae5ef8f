"""What each command to the server does to a loaded game."""
