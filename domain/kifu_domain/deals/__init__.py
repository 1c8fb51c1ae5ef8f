"""Talk, offers, promises and verdicts: one mechanism for every game. See docs/deals.md."""

from kifu_domain.deals.disputes import (
    DISPUTES,
    VOID,
    Dispute,
    DisputeRaised,
    Ruled,
    Ruling,
    VerdictSet,
)
from kifu_domain.deals.expansion import for_each, mutual
from kifu_domain.deals.facts import (
    BetrayalCardPlayed,
    CardReturned,
    CardStaked,
    CoinsPaid,
    ConditionMet,
    DealMade,
    OfferAccepted,
    OfferClosed,
    Offered,
    Said,
    TermPaid,
)
from kifu_domain.deals.game_hooks import close_scope, open_scope, record_promise, reveal, staked
from kifu_domain.deals.judging.actions import Betray, Pay, Release
from kifu_domain.deals.judging.betrayal import betrayal_honor
from kifu_domain.deals.judging.judge import after_step
from kifu_domain.deals.judging.settlement import PayNothing, PayWhatIsDue, Settle, SettleDebts
from kifu_domain.deals.judging.warnings import Caution, cautions, warnings
from kifu_domain.deals.offers.actions import Accept, Decline, Offer, WithdrawOffer
from kifu_domain.deals.offers.advice import TermWarning, term_warnings
from kifu_domain.deals.parsing.parser import Propose, parse_deal
from kifu_domain.deals.parsing.preview import DealPreview, preview_deal
from kifu_domain.deals.parsing.tokens import Misread
from kifu_domain.deals.parsing.typed_text import counter_text
from kifu_domain.deals.referee_hooks import (
    INHERITED,
    close_all,
    excuse_all,
    inherit,
    narrow,
    observe,
)
from kifu_domain.deals.sample_deals import examples
from kifu_domain.deals.state import DEALS, SCOPES, Deal, awaited_offer, can_deal
from kifu_domain.deals.summaries import Dealings, DealSummary, Debt, TermSummary, dealings
from kifu_domain.deals.talk import Say
from kifu_domain.deals.talk_reader import read_talk, who_will_see
from kifu_domain.deals.term_text import describe, describe_all, duty
from kifu_domain.deals.terms import Condition, FieldLimit, MovePattern, Term
from kifu_domain.deals.verdicts import (
    Cause,
    DealEnded,
    Judgement,
    Payment,
    TermBroken,
    TermJudged,
    Verdict,
    WaysToKeep,
)

__all__ = [
    "DEALS",
    "DISPUTES",
    "INHERITED",
    "SCOPES",
    "VOID",
    "Accept",
    "Betray",
    "BetrayalCardPlayed",
    "CardReturned",
    "CardStaked",
    "Cause",
    "Caution",
    "CoinsPaid",
    "Condition",
    "ConditionMet",
    "Deal",
    "DealEnded",
    "DealMade",
    "DealPreview",
    "DealSummary",
    "Dealings",
    "Debt",
    "Decline",
    "Dispute",
    "DisputeRaised",
    "FieldLimit",
    "Judgement",
    "Misread",
    "MovePattern",
    "Offer",
    "OfferAccepted",
    "OfferClosed",
    "Offered",
    "Pay",
    "PayNothing",
    "PayWhatIsDue",
    "Payment",
    "Propose",
    "Release",
    "Ruled",
    "Ruling",
    "Said",
    "Say",
    "Settle",
    "SettleDebts",
    "Term",
    "TermBroken",
    "TermJudged",
    "TermPaid",
    "TermSummary",
    "TermWarning",
    "Verdict",
    "VerdictSet",
    "WaysToKeep",
    "WithdrawOffer",
    "after_step",
    "awaited_offer",
    "betrayal_honor",
    "can_deal",
    "cautions",
    "close_all",
    "close_scope",
    "counter_text",
    "dealings",
    "describe",
    "describe_all",
    "duty",
    "examples",
    "excuse_all",
    "for_each",
    "inherit",
    "mutual",
    "narrow",
    "observe",
    "open_scope",
    "parse_deal",
    "preview_deal",
    "read_talk",
    "record_promise",
    "reveal",
    "staked",
    "term_warnings",
    "warnings",
    "who_will_see",
]
