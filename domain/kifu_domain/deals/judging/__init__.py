"""Verdicts: what each move and payment does to a deal's terms."""
