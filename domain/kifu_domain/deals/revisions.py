"""The changes to the rules of deals. `deal_rules.md` says what version 1 did instead."""

from kifu_domain.kit import Revision

# What its releaser owes for a released term falls due (D-10).
RELEASE_EXCUSES_NOTHING = Revision(2, shared=True)
# A round's promises are judged before its last prompt, and no debt lapses unasked (D-7).
JUDGED_BEFORE_PAYING = Revision(2, shared=True)
# A payment waits for the term that it rewards, however long that runs (D-7).
REWARD_WAITS = Revision(2, shared=True)
# A breach or a betrayal card excuses only what is owed to the seat that broke the deal (D-10).
BREACH_EXCUSES_ITS_DUES = Revision(2, shared=True)
# A promise about a battle that runs for longer holds in every battle (D-6).
EVERY_BATTLE = Revision(2, shared=True)
# A promise of peace leaves its maker free to resist an attack that came later (D-6).
SELF_DEFENCE = Revision(2, shared=True)
# An offer lapses at an open move that would have settled one of its terms (D-3).
OPEN_MOVES_LAPSE_OFFERS = Revision(2, shared=True)
# A betrayal card scores only against a real stake, and once a round against a clan (RS-35).
BETRAYAL_NEEDS_A_STAKE = Revision(2, shared=True)
# Copies of a promise that end together count once in totals (D-10).
COPIES_COUNT_ONCE = Revision(2, shared=True)
# A seat that is out of the game is party to no new deal (D-2).
NO_DEALS_WHEN_OUT = Revision(2, shared=True)
# Terms can start later, payments can wait, and conditions can be joined (D-4, D-7).
WIDER_TERMS = Revision(2, shared=True)
# A typed deal is read as people talk, and a condition on the other side binds it too (D-4).
TABLE_TALK = Revision(2, shared=True)
