from kifu_sim.runner import GameResult
from kifu_sim.stats import Totals


def test_the_totals_show_who_is_over_or_under_a_fair_share():
    totals, mages = Totals(), [{"mage": name} for name in "ABC"]
    for winner in [0] * 8 + [1] * 3 + [2]:
        totals.add(GameResult(10, "points", (winner,), "xxy", mages, {"rounds": winner}))
    rates = [(s.name, s.wins, s.ratio, s.lopsided) for s in totals.by_trait()["mage"]]
    assert rates == [("A", 8, 2, False), ("B", 3, 0.75, False), ("C", 1, 0.25, True)]
    assert [(bot.games, bot.wins) for bot in totals.by_bot()] == [(24, 11), (12, 1)]
    assert totals.feats() == {"rounds": 5 / 12}
