"""Offers: making, checking and answering them."""
