"""The changes to the rules of seating and of the arbiter, which all games share."""

from kifu_domain.kit import Revision

# Before play a player can leave or bring something else, and the host can remove or cancel (D-25).
OPEN_SEATING = Revision(2, shared=True)
# A game ends when only one seat can still win (D-26).
LAST_SEAT_WINS = Revision(2, shared=True)
# The seats can agree on a draw, a pause or an arbiter (D-27).
VOTING = Revision(2, shared=True)
# A seat can be taken over, and a player can have several keys (D-28).
SEAT_INVITATIONS = Revision(2, shared=True)
# The arbiter can speak, ask in private, eject and penalise (D-29).
MORE_ARBITER_POWERS = Revision(2, shared=True)
# A win is credited only to a player who played the game (D-30).
CREDIT_FOR_PLAYING = Revision(2, shared=True)
# The time in which no server ran counts against no seat (D-32).
GRACE = Revision(2, shared=True)
# A seat can give standing orders and queue moves (D-34).
ORDERS = Revision(2, shared=True)
