"""Random fights under random switches, played through panels and offers as a table would."""

from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_rules import Refusal, SeededDice
from holotable_rules.ffg.gear import QUALITIES
from tests.rules.ffg.cast import CANNON, CAST, PISTOL, Table

HARM = ("wounds", "strain", "hull_trauma", "system_strain")
SYMBOLS = ("advantage", "triumph", "threat", "despair")
LUCK = (None, "3 success + 4 advantage", "2 triumph", "2 success + 3 threat + 1 despair")
SWITCHES = st.fixed_dictionaries(
    {
        "passive_checks": st.booleans(),
        "initiative": st.sampled_from(["standard", "passive", "once_per_session"]),
        "range_meters": st.fixed_dictionaries({"short": st.integers(3, 40)}),
    }
)


def next_request(table, pick, offers):
    kind, key, other = pick.random(), pick.choice(list(CAST)), pick.choice(list(CAST))
    if offers and kind < 0.6:
        offer = pick.choice(offers[: pick.choice([3, 99])])
        return offer["method"], offer["params"]
    if pick.random() < 0.35:
        return pick.choice(
            [
                *[("turn.next", {}), ("round.next", {})] * 4,
                ("ffg.critical", {"target": key, "modifier": pick.randrange(60)}),
                ("ffg.board", {"actor": key, "vehicle": "ship"}),
                ("encounter.start", {"combatants": list(CAST)}),
                pick.choice([("encounter.end", {}), ("ffg.rest", {}), ("ffg.start_session", {})]),
            ]
        )
    group = pick.choice(["attack", "attack", "attack", "check", "move", "other"])
    panel = table.ask("combatant.actions", id=key)["actions"]
    action = pick.choice([one for one in panel if one["group"] == group])
    params = action["params"] | ({action["target"]: other} if "target" in action else {})
    if group == "attack":
        params |= {"modifier": pick.choice(LUCK), "meters": pick.choice([1, 10, 30])}
    return action["method"], params


def assert_steps_add_up(result):
    for name, roll in result["rolls"].items():
        steps = [step for step in result["steps"] if step.get("roll") == name]
        added = sum(step.get("amount", 0) for step in steps)
        if "symbols" not in roll:
            assert roll["total"] == sum(die["face"] for die in roll["dice"]) + added
            continue
        shown = [symbol for die in roll["dice"] for symbol in die["symbols"]]
        good, bad = (
            sum(map(shown.count, pair)) for pair in (("success", "triumph"), ("failure", "despair"))
        )
        assert roll["total"] == good - bad + added
        assert sum(step["dice"] for step in steps) == len(roll["dice"])


def unspent(view, key):
    left = view["combatants"][key]["status"]["unspent"]
    return {symbol: left[symbol] for symbol in SYMBOLS}


@settings(max_examples=10, deadline=None, derandomize=True, database=None)
@given(SWITCHES, st.integers(0, 10**6), st.randoms(use_true_random=True))
def test_random_fights_keep_their_books(rules, seed, pick):
    table = Table(**rules)
    table.dice = SeededDice(seed)
    for key, weapon in (("vex", PISTOL), ("boss", PISTOL), ("gang", PISTOL), ("fighter", CANNON)):
        qualities = {name: pick.randint(1, 3) for name in pick.sample(QUALITIES, 5)}
        table.sheet(key, weapons=[{**weapon, "qualities": qualities}])
    table.do("ffg.start_session")
    table.do("encounter.start", combatants=list(CAST))
    offers, played = [], 0
    for _ in range(80):
        method, params = next_request(table, pick, offers)
        before = table.view()
        try:
            result = table.do(method, **params)
        except Refusal:
            assert method != "ffg.spend", "an offer must be good"
            offers = []
            continue
        offers = [one for one in result.get("offers", []) if one["method"] != "combatant.clear"]
        played, after = played + 1, table.view()
        assert_steps_add_up(result)
        assert min(after["destiny"].values()) >= 0
        if method != "ffg.start_session":
            assert sum(after["destiny"].values()) == sum(before["destiny"].values())
        if method == "ffg.spend":
            had, cost = unspent(before, params["actor"]), result["outcome"]["cost"]
            assert unspent(after, params["actor"]) == {
                one: had[one] - cost.get(one, 0) for one in SYMBOLS
            }
        for key in CAST:
            old, new = (view["combatants"][key]["status"] for view in (before, after))
            floor = old if method in ("ffg.attack", "ffg.critical") else {}
            assert all(new.get(field, 0) >= floor.get(field, 0) for field in HARM)
    assert played > 20
