import pytest

from tests.rules.ffg.cast import VEX, dice, refused


def test_acting_in_an_open_slot_claims_it(table):
    table.fight("vex", "boss", "zev")
    assert table.view()["turn"] is None
    table.check("zev")
    assert table.view()["turn"] == "zev"
    table.do("turn.next")
    table.do("turn.next")
    assert table.view()["turn"] == "vex"


def test_acting_out_of_turn_is_allowed_and_claims_nothing(table):
    table.fight("vex", "boss", "zev")
    table.shoot(attacker="boss", target="vex")
    assert (table.view()["turn"], table.status("boss")["actions"]) == (None, 1)


def test_the_survivor_takes_a_fallen_allys_slot_and_only_that_one(table):
    table.fight("rival", "vex", "boss")
    table.do("ffg.damage", target="rival", amount=30)
    table.do("round.next")
    turns = []
    while table.view()["round"] == 2:
        turns.append(table.view()["turn"])
        table.do("turn.next")
    assert turns == ["boss", "vex"]


def test_a_round_holds_one_action(table):
    table.fight()
    table.shoot()
    with refused("one_action"):
        table.check()
    table.check(incidental=True)
    table.do("round.next")
    table.shoot()


def test_outside_an_encounter_nothing_is_counted(table):
    table.do("condition.add", target="vex", name="staggered")
    for _ in range(3):
        table.maneuver()
        assert "staggered" in {step["rule"] for step in table.shoot()["steps"]}
    assert table.status("vex")["strain"] == 0


def test_the_second_maneuver_costs_strain_and_there_is_no_third(table):
    table.fight()
    table.maneuver()
    assert "for 2 strain" in table.maneuver()["summary"]
    assert table.status("vex")["strain"] == 2
    with refused("maneuvers"):
        table.maneuver(pay="action")


def test_the_action_can_pay_for_the_second_maneuver(table):
    table.fight()
    table.maneuver()
    table.maneuver(pay="action")
    assert table.status("vex")["strain"] == 0
    with refused("one_action"):
        table.shoot()


def test_nobody_knocks_themselves_out_by_accident(table):
    table.edit("vex", strain=11)
    table.fight()
    table.shoot()
    table.maneuver()
    with refused("maneuvers"):
        table.maneuver()
    table.maneuver(pay="strain")
    assert table.status("vex")["defeated"]


def test_minions_take_no_strain_by_choice_and_rivals_take_it_as_wounds(table):
    table.fight("gang", "rival")
    for key in ("gang", "rival"):
        table.maneuver(actor=key)
        table.maneuver(actor=key)
    assert (table.status("gang")["wounds"], table.status("gang")["actions"]) == (0, 1)
    assert (table.status("rival")["wounds"], table.status("rival")["actions"]) == (2, 0)


@pytest.mark.parametrize(
    ("condition", "blocked"), [("staggered", "shoot"), ("immobilized", "maneuver")]
)
def test_a_condition_can_take_the_action_or_the_maneuvers(table, condition, blocked):
    table.fight()
    table.do("condition.add", target="vex", name=condition)
    with refused(condition):
        getattr(table, blocked)()
    getattr(table, "maneuver" if blocked == "shoot" else "shoot")()


def test_aiming_gives_up_to_two_boosts_to_one_attack(table):
    for _ in range(3):
        table.maneuver("aim")
    assert dice(table.shoot()) == "yygbbp"
    assert dice(table.shoot()) == "yygp"


def test_aim_is_lost_by_moving_or_being_hurt(table):
    table.maneuver("aim")
    table.maneuver("move")
    assert dice(table.shoot()) == "yygp"
    table.maneuver("aim")
    table.do("ffg.damage", target="vex", amount=4)
    assert dice(table.shoot()) == "yygp"


def test_cover_lasts_until_its_taker_moves(table):
    table.maneuver("take_cover", "boss")
    assert dice(table.shoot()) == "yygpk"
    table.maneuver("move", "boss")
    assert dice(table.shoot()) == "yygp"


def test_a_guarded_stance_trades_attack_for_melee_defense(table):
    table.maneuver("guarded_stance")
    assert dice(table.shoot()) == "yygpk"
    assert dice(table.shoot(attacker="rival", target="vex")) == "ggppk"


def test_assisting_gives_the_ally_a_boost(table):
    table.maneuver("assist", ally="zev", caller=VEX)
    assert dice(table.check("zev")) == "ggbpp"


def test_the_incapacitated_cannot_act(table):
    table.edit("vex", strain=13)
    with refused("incapacitated"):
        table.shoot()


def test_every_button_on_a_panel_works(table):
    table.do("table.configure", rules={"passive_checks": True})
    table.do("ffg.set_destiny", light=1)
    table.do("ffg.board", actor="zev", vehicle="ship")
    table.edit("ship", hull_trauma=3, speed=4)
    table.sheet("ship", speed=5)
    table.do(
        "combatant.put",
        id="rival",
        kind="vehicle",
        sheet=table.view()["combatants"]["ship"]["sheet"],
    )
    for key in ("vex", "zev"):
        table.edit(key, wounds=6, strain=1, conditions={"burning": {}})
    start = table.table
    for key in ("vex", "zev", "ship"):
        for action in table.ask("combatant.actions", id=key)["actions"]:
            params = action["params"] | {need["name"]: 1 for need in action["needs"]}
            if target := action.get("target"):
                params[target] = "ship" if target == "vehicle" else {"vex": "zev"}.get(key, "vex")
            if action["method"] == "ffg.gain_advantage":
                params[target] = "rival"
            assert set(action["options"]) <= set(
                start.game.methods[action["method"]].params.model_fields
            )
            assert table.do(action["method"], **params)["headline"]
            table.table = start


def test_a_panel_lists_trained_skills_first(table):
    panel = table.ask("combatant.actions", id="zev")["actions"]
    checks = [action["label"] for action in panel if action["group"] == "check"]
    assert checks[:3] == ["Gunnery", "Medicine", "Astrogation"]


def test_a_check_out_of_turn_leaves_the_action_for_the_turn(table):
    table.fight("boss", "vex")
    assert "incidental" in [step["rule"] for step in table.check(skill="perception")["steps"]]
    table.do("turn.next")
    table.shoot()
    table.do("round.next")
    table.do("turn.next")
    table.check()
    with refused("one_action"):
        table.shoot()
