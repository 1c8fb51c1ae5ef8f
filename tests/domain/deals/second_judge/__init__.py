"""A second judge, written from the rule books. It imports nothing from the product.

It reads a finished game's log: the moves, the facts of play, the table and the printed cards.
"""
