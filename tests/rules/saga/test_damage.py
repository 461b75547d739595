import pytest

from tests.rules.saga.cast import GUARD, Table, has, refused


@pytest.mark.parametrize(
    ("sheet", "amount", "kind", "hit_points", "step", "shields"),
    [
        ({}, 13, None, 47, 0, None),
        ({}, 14, None, 46, 1, None),
        ({"size": "large"}, 18, None, 42, 0, None),
        ({"damage_reduction": 5}, 18, None, 47, 0, None),
        ({"damage_reduction": 5}, 18, "lightsaber", 42, 1, None),
        ({"damage_reduction": 5, "damage_reduction_bypass": ["Energy"]}, 9, "energy", 51, 0, None),
        ({"shield_rating": 10}, 10, None, 60, 0, 10),
        ({"shield_rating": 10}, 11, "lightsaber", 59, 0, 5),
        ({"shield_rating": 10, "damage_reduction": 5}, 12, None, 60, 0, 5),
        ({}, 15, "Stun", 53, 2, None),
        ({"nature": "droid"}, 15, "stun", 60, 0, None),
        ({}, 15, "ion", 53, 0, None),
        ({"nature": "cyborg"}, 15, "ion", 53, 2, None),
        ({"nature": "droid", "damage_reduction": 5}, 19, "ion", 53, 2, None),
    ],
)
def test_what_gets_through(sheet, amount, kind, hit_points, step, shields):
    table = Table(guard=sheet)
    table.hurt("guard", amount, damage_type=kind)
    has(table.status("guard"), hit_points=hit_points, condition_step=step, shield_rating=shields)


def test_direct_damage_passes_shields_and_reduction():
    table = Table()
    table.hurt("ship", 20, direct=True)
    has(table.status("ship"), hit_points=100, shield_rating=15)


def test_weapons_carry_their_damage_types():
    table = Table(guard={"damage_reduction": 5})
    assert table.attack(15, [1, 1], "lightsaber")["outcome"]["hit_points_lost"] == 5
    has(table.attack(15, [5, 5, 5], stun=True)["outcome"], hit_points_lost=7, condition_steps=2)
    with refused("stun", "6 squares"):
        table.attack(15, stun=True, meters=10.5)
    with refused("stun", "no stun setting"):
        table.attack(15, weapon="bow", stun=True)


def test_the_track_lowers_the_threshold_from_the_next_hit_on():
    table = Table()
    penalties = []
    for amount in (14, 13, 12, 9, 4):
        table.hurt("guard", amount)
        penalties.append(table.status("guard")["penalty"])
    assert penalties == [-1, -2, -5, -10, 0]
    has(table.status("guard"), hit_points=8, health="unconscious", defeated=True)


def test_bonus_hit_points_go_first_and_do_not_stack():
    table = Table()
    for bonus in (5, 3):
        table.do("saga.heal", target="guard", bonus_hit_points=bonus)
    table.hurt("guard", 7)
    has(table.status("guard"), hit_points=58, bonus_hit_points=0)


@pytest.mark.parametrize(
    ("nature", "amount", "kind", "health"),
    [
        ("living", 13, None, "unconscious"),
        ("living", 14, None, "dead"),
        ("living", 99, "stun", "unconscious"),
        ("droid", 13, None, "disabled"),
        ("droid", 14, None, "destroyed"),
        ("droid", 99, "ion", "disabled"),
    ],
)
def test_zero_hit_points(nature, amount, kind, health):
    table = Table(guard={"nature": nature}).edit("guard", hit_points=10)
    table.hurt("guard", amount, damage_type=kind)
    has(table.status("guard"), hit_points=0, condition_step=5, health=health, defeated=True)
    assert "prone" in table.conditions("guard")
    with refused("helpless"):
        table.shoot_rook(10)


def test_a_force_point_cheats_death_even_after_another_that_round():
    table = Table().fight()
    table.check(force_point=True)
    waiting = table.do("saga.damage", target="rook", amount=50, ask=True)
    has(waiting["prompts"][0], choice="survive", owner="rook")
    table.answer("yes")
    has(table.status("rook"), health="unconscious", force_points=3)


def knocked_down(kind=None):
    table = Table().edit("guard", hit_points=1)
    table.hurt("guard", 2, damage_type=kind)
    return table


def test_a_heavy_hit_kills_the_unconscious():
    assert knocked_down().hurt("guard", 3)["effect"] == "down"
    assert knocked_down().hurt("guard", 14)["effect"] == "dead"


@pytest.mark.parametrize(
    ("kind", "face", "health", "conditions"),
    [
        (None, 10, "badly hurt (-10)", {"prone"}),
        (None, 6, "unconscious", {"prone", "unconscious", "persistent"}),
        (None, 5, "dead", {"prone", "dead"}),
        ("stun", 1, "unconscious", {"prone", "unconscious", "knocked_out"}),
    ],
)
def test_the_waking_check_comes_after_ten_rounds(kind, face, health, conditions):
    table = knocked_down(kind)
    rolled = [table.do("round.next", faces={"wake.guard": [face]})["rolls"] for _ in range(10)]
    assert [bool(rolls) for rolls in rolled] == [False] * 9 + [True]
    assert (table.status("guard")["health"], table.conditions("guard")) == (health, conditions)


def test_waking_is_retried_hourly_and_a_natural_1_kills():
    table = Table(guard={"abilities": {"constitution": 30}}).edit("guard", hit_points=1)
    table.hurt("guard", 1)
    table.do("clock.advance", minutes=1, faces={"wake.guard": [1]})
    assert table.status("guard")["health"] == "dead"
    table = knocked_down()
    table.do("clock.advance", minutes=61, faces={"wake.guard": [7], "wake.guard#2": [15]})
    has(table.status("guard"), hit_points=3, condition_step=4)


def test_any_healing_wakes_one_step_up():
    table = knocked_down()
    table.do("saga.heal", target="guard", amount="1d4+1", faces={"healing": [3]})
    has(table.status("guard"), hit_points=4, condition_step=4, defeated=False)
    assert table.do("saga.heal", target="guard", amount=999, steps=5)["outcome"]["healed"] == 56
    assert table.status("guard")["health"] == "unharmed"


def test_a_hand_edit_wakes_and_calls_off_the_waking_check():
    table = knocked_down().edit("guard", hit_points=20, condition_step=0)
    assert table.conditions("guard") == {"prone"}


def test_the_dead_are_not_healed():
    table = Table()
    table.hurt("guard", 99)
    with refused("dead"):
        table.do("saga.heal", target="guard", amount=5)


def test_a_new_sheet_keeps_wounds_and_charges_new_shields():
    table = Table().edit("guard", hit_points=30)
    table.do("combatant.put", id="guard", sheet=GUARD | {"max_hit_points": 70, "shield_rating": 5})
    has(table.status("guard"), hit_points=30, shield_rating=5)


class TestSecondWind:
    def catch(self, table, actor="rook"):
        return table.do("saga.second_wind", actor=actor)["outcome"]["healed"]

    def test_it_heals_the_better_of_a_quarter_and_constitution(self):
        assert self.catch(Table().edit("rook", hit_points=20)) == 12
        assert self.catch(Table().edit("ally", hit_points=20), "ally") == 15

    @pytest.mark.parametrize(("actor", "hit_points"), [("rook", 21), ("guard", 5)])
    def test_it_is_for_heroes_at_half_hit_points(self, actor, hit_points):
        with refused("second_wind"):
            self.catch(Table().edit(actor, hit_points=hit_points), actor)

    def test_once_a_day(self):
        table = Table().edit("rook", hit_points=1)
        self.catch(table)
        with refused("second_wind", "new day"):
            self.catch(table)
        table.do("saga.new_day")
        assert self.catch(table) == 12

    def test_an_extra_one_must_wait_for_the_next_encounter(self):
        table = Table(rook={"talents": ["Extra Second Wind"]}).edit("rook", hit_points=1).fight()
        self.catch(table)
        with refused("second_wind", "this encounter"):
            self.catch(table)
        table.do("encounter.end")
        assert self.catch(table) == 12


class TestRecover:
    @pytest.mark.parametrize(("talents", "left"), [([], (0, 0, 0)), (["Shake It Off"], (1, 0, 0))])
    def test_in_one_turn(self, talents, left):
        table = Table(rook={"talents": talents}).edit("rook", condition_step=2).fight()
        table.do("saga.recover", actor="rook")
        assert (table.status("rook")["condition_step"], table.left()) == (1, left)

    @pytest.mark.parametrize(("turns", "step"), [(3, 1), (6, 2)])
    def test_over_rounds_that_must_be_consecutive(self, turns, step):
        table = Table().edit("rook", condition_step=2).fight()
        table.attack(2)
        table.do("saga.recover", actor="rook")
        table.turns(turns)
        table.do("saga.recover", actor="rook", swifts=1)
        assert table.status("rook")["condition_step"] == step

    def test_not_with_a_persistent_condition(self):
        table = Table().edit("rook", condition_step=2).give("rook", "persistent")
        with refused("persistent"):
            table.do("saga.recover", actor="rook")


def test_rest_is_for_the_pcs_without_a_persistent_condition():
    table = Table().give("ally", "persistent")
    for key in ("rook", "ally", "guard"):
        table.edit(key, hit_points=10, condition_step=3)
    table.do("saga.rest")
    after = [
        (table.hp(key), table.status(key)["condition_step"]) for key in ("rook", "ally", "guard")
    ]
    assert after == [(14, 0), (10, 3), (10, 3)]
    assert table.view()["clock"] == 480
    with refused("rest"):
        table.fight().do("saga.rest")


def test_first_aid_heals_level_plus_margin_once_a_day():
    table = Table().edit("ally", hit_points=10)
    for face, healed in ((8, 0), (11, 5)):
        result = table.do("saga.first_aid", actor="rook", target="ally", faces={"check": [face]})
        assert result["outcome"]["healed"] == healed
    assert table.hp("ally") == 15
    with refused("first_aid", "new day"):
        table.do("saga.first_aid", actor="rook", target="ally")


@pytest.mark.parametrize(("face", "rating"), [(18, 15), (17, 12)])
def test_recharging_shields(face, rating):
    table = Table().edit("ship", shield_rating=12).fight()
    table.do("saga.recharge_shields", actor="rook", vehicle="ship", faces={"check": [face]})
    assert (table.status("ship")["shield_rating"], table.left()) == (rating, (0, 0, 0))


@pytest.mark.parametrize(
    ("method", "params", "renewed"),
    [
        ("saga.rest", {}, True),
        ("clock.advance", {"days": 1}, True),
        ("clock.advance", {"hours": 2}, False),
    ],
)
def test_a_night_or_a_day_renews_second_wind_and_first_aid(method, params, renewed):
    table = Table().edit("rook", second_winds=1, first_aid=True)
    table.do(method, **params)
    has(table.status("rook"), second_winds=int(not renewed), first_aid=not renewed)


def test_first_aid_is_not_wasted_on_the_unhurt():
    with refused("first_aid", "keep the medpac"):
        Table().do("saga.first_aid", actor="rook", target="ally")


def test_a_bar_edited_below_zero_is_zero():
    has(Table().edit("guard", hit_points=-7).status("guard"), hit_points=0, defeated=True)


def test_a_negative_amount_is_refused_and_not_dealt_as_nothing():
    with refused("invalid_params", "minus sign"):
        Table().hurt("guard", -5)


def test_healing_that_gives_no_hit_points_says_what_it_gives():
    result = Table().edit("rook", condition_step=1).do("saga.heal", target="rook", steps=1)
    assert result["summary"] == "Rook gains 1 step up the track: unharmed"


def test_no_action_is_wasted_on_the_dead():
    table = Table()
    table.hurt("guard", 99)
    with refused("target", "already dead"):
        table.attack(15)
