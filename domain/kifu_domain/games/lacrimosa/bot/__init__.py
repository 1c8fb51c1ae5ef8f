"""The smart bot, and the estimates that it chooses by."""
