"""Sending notices through Apprise, to the places that the operator allows."""
