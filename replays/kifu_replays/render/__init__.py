"""Boards as drawings, for the terminal and the exported page."""
