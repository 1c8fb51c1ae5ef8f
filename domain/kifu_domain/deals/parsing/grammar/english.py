"""The English of bargaining that is the same in every game, as templates."""

# What means nothing, around a clause or before its verb.
ASIDE = (
    "please|just|simply|really|also|too|as well|definitely|certainly|gladly|happily|totally|still"
    "|even|instead|at all|either|for sure|of course|honestly|maybe|perhaps|solemnly|hereby|actually"
    "|absolutely|completely|entirely|together|personally|promise|i promise|i swear|ok"
    "|win or lose|no matter what|either way|whatever happens|instead of (me|you|us)|for once"
)
POLITE = (
    "ok|alright|all right|fine|well|hey|hi|hello|yo|look|listen|so|now|yes|yeah|sure|right|hmm|lol"
    "|please|thanks|thank you|cheers|friend|my friend|mate|buddy|pal|dude|man|bro|sir|eh|just|also"
    "|deal|[do] we have a deal|is (it|that) a deal|(it|that) be a deal|agreed|fair [enough]|maybe"
    "|sound (good|fair|ok)|how [do|'s] that sound|what do you (say|think)|what say you|interested"
    "|[are] you in|(how|what) about [it|this|that|if]|what if|suppose|say|let us say|tell you what"
    "|here be (the|my|a|an) (deal|offer|idea|plan|proposal)|[my] (offer|proposal) :|new deal"
    "|i [would] (propose|suggest) [that]|i (promise|swear) [you] [that]|you have my word [that]"
    "|i give you my word [that]|let us (agree|make a deal) [that]|(can|shall) we agree [that]"
    "|we agree that|on my honor|trust me|in (return|exchange|turn)|for that|meanwhile|perhaps|🤝|👍"
    "|i will make it worth your while|let us (split|divide|share) [it|them|things|the map] [up] :"
    "|do me a favor [and]|you scratch my back|let us make a deal|let us trade|i beg you|come on"
)
# What joins two clauses, by the name of the link.
LINKS = {
    "stop": ";|.|!|?",
    "comma": ",|:|-|/",
    "and": "and|plus|while|as well as",
    "but": "but",
    "then": "then|in which case",
    "or": "or|nor",
    "if": (
        "[only] (if|when|once|after|provided [that]|providing [that]|assuming [that]|whenever)"
        "|(as|so) long as|for as long as|on [the] condition [that]|as soon as|in case|iff"
        "|if and only if|in the event [that]"
    ),
    "unless": "unless|except if",
    "for": "for|4|in (return|exchange|trade) for|at (the|a) (price|cost) of|so that|=",
}
AUXILIARY = (
    "will|shall|must|would|should|do|can|could|be|to|[be] (going|willing|happy|ready) to"
    "|(have|need|agree|offer|intend|plan|undertake|commit) to|agree|(promise|swear|vow|pledge)"
    "|make sure|both|each|all"
)
NEGATION = "not|no longer|refrain from|avoid|stop|quit|hold off [on|from]|refuse to|abstain from"
PROMISES = "(promise|swear|vow|pledge|guarantee) [to] {to}"
# What can come before the subject of a request or a question.
REQUEST = (
    "will|would|can|could|shall|should|why do not|i (want|need|ask|expect|would like)"
    "|all i (ask|want) is [that]|that"
)
WE = "we|us|let us|lets|(both|each|the 2) of us|we 2|why not|both [sides]"
NEITHER = "neither [1] of us|neither [side|player|party]|none of us"
NOBODY = "nobody|no 1"
EVERYONE = "everyone|everybody|all of us|we all|let us all"
EACH_OTHER = "each other|1 another|the other [1]"
ALL_OF_YOU = "you (both|2|all|guys)|(both|each|all|either) of you"
ANYONE = "anyone|anybody|any 1|everyone|everybody"

# "If you do the same", and the like. Each stands for the clause before it.
SAME = (
    "[do] (the same [thing]|likewise) [(for|to|with) {anyone}]|reciprocate|follow suit"
    "|return the favor|match (it|that|me)|same"
)
BARE_VERB = "do [so|it|that]"
SAME_INVERTED = "(so|neither|nor) (will|do|shall) {subject}|same [go] for {subject}"
SAME_REVERSED = "vice versa|the other way (round|around)"
KEPT = (
    "[term] {number} [be] kept|[that be|it be] kept"
    "|(you|he|she|they) keep (your|his|her|their) (word|promise)"
)
WORDS = "[say|give {to} (its|my|your|his|her|their) word] [{when}] [:] {quotation}"

_COINS = "coin|gold [coin|piece]|buck|koku|money|c|g"
AMOUNT = (
    f"[another|an extra|a further|an additional|the|my|your|$] {{number}} [more|extra] [{_COINS}]"
    f" [more|extra]|(a|a single|another|an extra) ({_COINS})|{{number}} of (my|your) ({_COINS})"
)
COUPLE = f"a (couple|pair) [of] [{_COINS}]"
UNIT = _COINS
GIVE = "give|hand|trade|swap|sell|lend|loan|pass|send|offer"
PAY = (
    "(pay|give|offer|hand|send|toss|throw|slip|tip|lend|loan|repay|return|bribe|spot|front|pass"
    "|transfer|reward|compensate|owe|add|advance|kick|chip|cough|fork|refund|trade)"
    " [back|over|in|up] [{to}] [back|with] [each] {amount} [back] [to {to}] [each|apiece]"
    "|make it worth {to's} while with {amount}"
)
REPAY = "(pay|give) [{to}] [it|them] back [to {to}]|(repay|return) [{to}|it]"
RECEIVE = (
    "(get|receive|have|take|earn|borrow|collect|want|need|charge|ask [for]|get paid|be paid)"
    " [back|{from}] {amount} [back] [(from|off) {from}] [each|apiece]"
)
# Payments that name no payer.
OFFERED = (
    "[there be] {amount} in it for {to}|here be {amount} [for {to}]"
    "|{amount} [be|go] (for|to) {to}|{amount} (be|will be) {whose}"
)
PRICED = "[it|that|this] [will] cost {from} {amount}"
# What can come before a pact, or before a promise that is named by a noun.
BEFORE_NOUN = (
    "[(i|you|we) [will|would|can]] (offer|give|get|have|want|like|trade|buy|sell|need|lend|pledge"
    "|count on|propose|suggest|promise) [me|you]"
)
BEFORE_PACT = (
    "(have|make|call|sign|form|declare|keep|agree [to|on]|do|strike|want|be [at|in]|stay [at]"
    "|remain [at]|maintain|hold|call it|(up|down) for|care for|fancy)"
)
PACT = (
    "[a|an|the|our] [mutual|full|total] [{length}] {pact} [pact|treaty|agreement|deal]"
    " [(between|for) (us [2|both]|the 2 of us|both of us)|with each other|(with|between) {with}]"
)

# Ways to leave a thing to another, for any of a game's `Sayings.things`.
LEAVE = (
    "leave {thing} [alone|be|untouched|where it is|free|open] [(to|for) {to}]|leave {to} {thing}"
    "|leave alone {thing}|let {to} (have|take|get|keep|buy|grab|win) {thing}|let {thing} (go|be)"
    "|(stay|keep|steer|stand) [well] (away from|clear of|off [of]|out of) {thing}"
    "|[keep (my|your|his|her|their|our)] (hands|paws|mitts) off [of] {thing}"
    "|(lay|back) off [of] {thing}|(avoid|skip|ignore|forget [about]|forgo|pass (on|up)) {thing}"
    "|(cede|concede|yield|give up [on]|save|reserve|surrender) {thing} [(to|for) {to}]"
    "|(give|cede|concede|save|yield) {to} {thing}|allow {to} to (have|take|get) {thing}"
)
TAKE = (
    "(touch|take|grab|get|claim|contest|snatch|snipe|steal|nab|go (for|after|near)|compete for"
    "|try for|fight [{to}] (for|over)|mess with|pick up|make a (play|move) (for|on)|chase|pursue)"
    " [any [of]] {thing} [(from|before) {to}]"
)
# Ways for the subject to have it, which bind the other side to leave it.
HAVE = (
    "[may|get to|be free to] (have|take|get|keep|claim|grab|want|call|need) {thing}"
    "|(have|call|get) dibs on {thing}|be welcome to {thing}"
)
MAY_HAVE = "(can|may|be free to|get to) (buy|go for) {thing}"
OWNED = (
    "{thing} (be|stay|will be|remain|can be) [all] {whose}|{thing} (go|belong) to {to}"
    "|{thing} [be] (for|to) {to}"
)
DIBS = "dibs on {thing}"
OFF_LIMITS = "{thing} be off limits"

BEFORE_MOVE = "(play|make the move|make|choose [to]|pick) [a|an|the]"
BEFORE_VALUE = "with|of|a|an|the|in|on|at|from|to|my|your|any|anything|exactly|only|card|into"
# The comparisons of a limit, each with what it adds to the number.
COMPARED_BEFORE = {
    ("at_most", 0): (
        "at most|<=|up to|[a] (max|maximum) [of]"
        "|(no|not|nothing) ((more|higher|bigger|greater) than|above|over)"
    ),
    ("at_most", -1): "(less|lower|smaller|fewer) than|under|below|<",
    ("at_least", 0): (
        "at least|>=|[a] (min|minimum) [of]|(no|not"
        "|nothing) ((less|lower|smaller) than|below|under)"
    ),
    ("at_least", 1): "(more|higher|bigger|greater) than|over|above|>",
    ("is_not", 0): "not|is not|other than|!=|anything but",
    ("is", 0): "is|=",
}
COMPARED_AFTER = {
    ("at_most", 0): "or (less|lower|under|below|smaller|fewer)|[at] (max|most)|tops",
    ("at_least", 0): "or (more|higher|over|above|bigger|better|greater)|at least|minimum",
}
