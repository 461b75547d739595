"""Nobody who is dead, unconscious or defeated acts or spends, unless a rule says so."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from holotable_rules import GAMES, Refusal, SeededDice, resolve
from holotable_rules.ffg.checks.spending import PURCHASES
from tests.rules.d6.cast import KIRAS_PLAYER, Table, refused
from tests.support.scenes import clicks, some_click, some_table
from tests.support.schemas import Inventor

DOWN = {
    "d6": [{"wounds": "dead"}, {"wounds": "mortally_wounded"}, {"conditions": {"unconscious": {}}}],
    "saga": [{"conditions": {"dead": {}}}, {"hit_points": 0}, {"condition_step": 5}],
    "ffg": [{"dead": True}, {"wounds": 200}],
}
WEALTH = {"d6": "character_points force_points", "saga": "force_points destiny_points", "ffg": ""}
# Being carried, letting something lapse, and what is only written down.
NO_ACT = {
    *("d6.board", "d6.disembark", "ffg.board", "d6.drop_power", "saga.protect", "ffg.commit"),
    *("prompt.standing", "prompt.auto", "roll.report", "feature.end", "saga.apply_talents"),
}
GMS_PURCHASES = {name for name, one in PURCHASES.items() if one.bad}
# Rolls that the rules make for the fallen.
PASSIVE = {
    *("resist", "duration", "death", "wake", "critical", "characteristic", "healing", "dark_side")
}


def with_one_down(game, random):
    table = some_table(game, random)
    who = random.choice([key for key, one in table.combatants.items() if one.kind != "vehicle"])
    status = random.choice(DOWN[game]) | dict.fromkeys(WEALTH[game].split(), 3)
    return resolve(table, "combatant.update", {"id": who, "status": status}).table, who


def invented(table, method, random, **words):
    schema = method.params.model_json_schema()
    formats = {"format:combatant": list(table.combatants), "format:skill": list(table.game.skills)}
    made = Inventor(random, schema.get("$defs", {}), formats | words, junk=0).value(schema)
    return {name: value for name, value in made.items() if name not in ("override", "faces")}


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15)
@given(random=st.randoms(use_true_random=True))
def test_the_fallen_are_refused_as_the_actor_of_every_method(game, random):
    table, who = with_one_down(game, random)
    other = random.choice([key for key in table.combatants if key != who])
    # Upkeep is done to the fallen, and not by them.
    own = [(one, params) for one, params in clicks(table, who, other) if one["group"] != "upkeep"]
    requests = [(action["method"], params) for action, params in own]
    for name, method in table.game.methods.items():
        if method.actor and not method.is_query:
            requests.append((name, invented(table, method, random) | {method.actor: who}))
    for name, params in requests:
        if name not in NO_ACT and params.get("option") not in GMS_PURCHASES:
            with pytest.raises(Refusal):
                resolve(table, name, params)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=25)
@given(random=st.randoms(use_true_random=True))
def test_the_fallen_neither_roll_nor_spend_in_anyone_elses_request(game, random):
    table, who = with_one_down(game, random)
    for choice in table.game.choices.values():
        if choice.by != "gm" and choice.id != "survive":
            standing = {"actor": who, "choice": choice.id, "value": choice.values[-1]}
            table = resolve(table, "prompt.standing", standing).table
    others = [key for key in table.combatants if key != who]
    words = {name: [who] for name in ("opponent", "target", "assistant")}
    requests = [some_click(table, random, random.choice(others), who) for _ in range(4)]
    requests += [("round.next", {}), ("encounter.start", {"combatants": list(table.combatants)})]
    for name, method in table.game.methods.items():
        if method.rolls and name != "ffg.start_session":
            acting = {method.actor: random.choice(others)} if method.actor else {}
            requests.append((name, invented(table, method, random, **words) | acting))
    for name, params in requests:
        try:
            done = resolve(table, name, params | {"choices": {}}, dice=SeededDice(1), ask=False)
        except Refusal:
            continue
        after = done.table.combatants[who].status
        if after.defeated:
            own = [key for key, roll in done.report["rolls"].items() if roll.get("roller") == who]
            assert {key.partition(".")[0].partition("#")[0] for key in own} <= PASSIVE, name
            assert all(getattr(after, field) >= 3 for field in WEALTH[game].split()), name


def test_a_side_that_is_all_down_makes_no_roll_and_goes_last():
    table = Table().set("thug", wounds="dead")
    started = table.do("encounter.start", combatants=["thug", "kira"])
    assert (list(started["rolls"]), table.view()["order"]) == (
        ["initiative.kira"],
        ["kira", "thug"],
    )


def test_a_body_does_not_oppose_a_ram():
    table = Table("companion").set("thug", conditions={"unconscious": {}})
    assert table.outcome("ram", actor="kira", opponent="thug")["difficulty"] == 0


def test_only_the_gm_has_a_body_carried_and_a_volley_says_who_held_fire():
    table = Table().set("kira", wounds="dead")
    with refused("forbidden", "carried"):
        table.do("d6.board", caller=KIRAS_PLAYER, actor="kira", vehicle="skiff")
    volley = table.do("d6.volley", attackers=[{"id": "kira"}, {"id": "thug"}], target="jedi")
    assert volley["summary"].endswith("Kira holds fire")


def test_the_gm_can_still_override_once():
    table = Table().set("kira", wounds="dead")
    with refused("helpless"):
        table.shoot()
    assert table.shoot(override=True)["override"] == ["helpless"]
