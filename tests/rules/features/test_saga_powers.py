"""Each Force power against its rule. Rook's Use the Force is +9."""

import pytest

from tests.rules.features import test_saga_feats as feats
from tests.rules.features.test_saga_feats import gain, having, reflex
from tests.rules.features.test_saga_talents import step
from tests.rules.saga.cast import Table, has, refused

SITH = {"features": ["Force Lightning (3)", "Rebuke"], "skills": {"use the force": 9}}


def use(table, name, total, **params):
    return feats.use(table, name, total - 9 - params.get("modifier", 0), **params)


def works(table, name, total, **params):
    return use(table, name, total, **params)["outcome"]["success"]


def test_each_copy_is_one_use_and_a_minutes_rest_returns_them():
    table = having("Surge (2)", "Force Training (2)")
    for _ in range(2):
        assert not works(table, "Surge", 9, modifier=-5)
        assert works(table, "Surge", 11)
        with refused("not_allowed", "used up"):
            use(table, "Surge", 11)
        table.do("clock.advance", minutes=1)


def test_a_force_point_returns_one_power_and_a_natural_20_all_as_the_turn_ends():
    table = having("Surge", "Battle Strike").fight()
    use(table, "Surge", 15)
    table.do("saga.regain_power", actor="rook", power="surge")
    use(table, "Surge", 15)
    use(table, "Battle Strike", 29)
    with refused("not_allowed"):
        use(table, "Surge", 15)
    table.turns(3)
    assert works(table, "Surge", 15)
    assert works(table, "Battle Strike", 15)
    assert table.status("rook")["force_points"] == 4


@pytest.mark.parametrize(
    ("total", "params", "added"),
    [
        (14, {}, (0, 0)),
        (15, {}, (1, 1)),
        (25, {}, (1, 3)),
        (25, {"tier": 2}, (1, 2)),
        (20, {"boost": True}, (1, 2 + 2)),
    ],
)
def test_battle_strike(total, params, added):
    table = having("Battle Strike")
    use(table, "Battle Strike", total, **params)
    assert [gain(table), gain(table)] == [added, (0, 0)]


@pytest.mark.parametrize(("total", "boost", "bonus"), [(15, False, 2), (25, True, 6)])
def test_dark_rage_is_for_melee_this_turn_or_the_encounter(total, boost, bonus):
    table = having("Dark Rage").fight()
    use(table, "Dark Rage", total, boost=boost)
    assert (gain(table, "blade"), gain(table, override=True)) == ((bonus, bonus), (0, 0))
    table.turns(3)
    assert gain(table, "blade")[0] == bonus * boost
    assert table.status("rook")["dark_side_score"] == 1


@pytest.mark.parametrize(("total", "boost", "bonus"), [(11, False, 10), (20, True, 40)])
def test_surge(total, boost, bonus):
    table = having("Surge", skills={"jump": 0, "use the force": 9})
    use(table, "Surge", total, boost=boost)
    assert table.check(10, skill="jump")["outcome"]["total"] == 10 + bonus


@pytest.mark.parametrize(
    ("total", "boost", "dice"), [(17, False, 0), (20, False, 4), (20, True, 6)]
)
def test_move_object_strikes_with_something_as_large_as_the_check_allows(total, boost, dice):
    table = having("Move Object")
    use(table, "Move Object", total, target="guard", option="strike", boost=boost)
    assert table.hp("guard") == 60 - dice


def test_someone_who_is_thrown_resists_with_will_and_both_are_hurt():
    table = having("Move Object (2)")
    use(table, "Move Object", 25, targets=["guard", "ally"], option="strike")
    assert (table.hp("guard"), table.hp("ally")) == (58, 58)
    strong = having("Move Object", guard={"defenses": {"will": 26}})
    assert not works(strong, "Move Object", 25, target="guard", option="lift")


@pytest.mark.parametrize(
    ("total", "guard", "damage", "gripped"),
    [
        (14, {}, 0, False),
        (15, {}, 2, True),
        (25, {}, 6, True),
        (20, {"size": "huge"}, 4 // 2, False),
    ],
)
def test_force_grip(total, guard, damage, gripped):
    table = having("Force Grip", guard=guard).fight()
    use(table, "Force Grip", total, target="guard")
    table.turns(1)
    assert table.hp("guard") == 60 - damage
    assert ("force_gripped" in table.conditions("guard")) == gripped
    if gripped:
        with refused("not_allowed"):
            table.shoot_rook(10)
        table.do("saga.act", actor="guard", action="swift")


def test_maintaining_takes_a_new_check_and_no_use_and_is_harder_when_hurt():
    table = having("Force Grip").fight()
    use(table, "Force Grip", 15, target="guard")
    table.turns(3)
    assert works(table, "Force Grip", 15, target="guard", maintain=True)
    table.hurt("rook", 6)
    table.turns(3)
    assert not works(table, "Force Grip", 15 + 6 - 1, target="guard", maintain=True)
    table.turns(3)
    with refused("maintain"):
        use(table, "Force Grip", 25, target="guard", maintain=True)


def test_force_slam_knocks_down_those_whose_fortitude_it_reaches():
    table = having("Force Slam", guard={"size": "large"})
    use(table, "Force Slam", 18, targets=["guard", "ally"], boost=True)
    assert (table.hp("ally"), table.conditions("ally")) == (60 - 6, {"prone"})
    assert (table.hp("guard"), table.conditions("guard")) == (60 - 3, set())


@pytest.mark.parametrize(
    ("total", "boost", "damage", "steps"), [(17, True, 4, 0), (18, False, 8, 1), (18, True, 8, 2)]
)
def test_force_lightning(total, boost, damage, steps):
    table = having("Force Lightning")
    with refused("range"):
        use(table, "Force Lightning", total, target="guard", meters=10.5)
    use(table, "Force Lightning", total, target="guard", boost=boost)
    assert (table.hp("guard"), step(table)) == (60 - damage, steps)


@pytest.mark.parametrize(
    ("total", "boost", "steps"), [(13, False, 0), (18, False, 1), (19, False, 2), (24, True, 4)]
)
def test_force_stun(total, boost, steps):
    table = having("Force Stun")
    use(table, "Force Stun", total, target="guard", boost=boost)
    assert step(table) == steps


@pytest.mark.parametrize(
    ("total", "boost", "squares"), [(13, False, 0), (14, False, 1), (23, False, 3), (14, True, 2)]
)
def test_force_thrust_must_beat_a_strength_check_with_base_attack(total, boost, squares):
    pushed = use(having("Force Thrust"), "Force Thrust", total, target="guard", boost=boost)
    moves = [one["meters"] for one in pushed["changes"] if one["type"] == "move"]
    assert sum(moves) == 1.5 * squares


@pytest.mark.parametrize(("triumph", "is_pushed"), [(False, True), (True, False)])
def test_the_strength_check_against_force_thrust_can_triumph(triumph, is_pushed):
    # The guard's 20 makes 23, or 33 with a Triumph.
    table = Table({"features": ["Force Thrust"]}, triumph=triumph)
    faces = {"opposed.guard": [20]}
    pushed = use(table, "Force Thrust", 30, target="guard", modifier=10, faces=faces)
    assert pushed["outcome"]["success"] is is_pushed


def test_force_disarm_needs_reflex_and_ten_and_cover_helps():
    table = having("Force Disarm (3)")
    assert not works(table, "Force Disarm", 27, target="guard")
    assert not works(table, "Force Disarm", 28, target="guard", cover=True)
    assert works(table, "Force Disarm", 28, target="guard")
    with refused("not_allowed", "on the ground"):
        table.shoot_rook(10)


@pytest.mark.parametrize("name", ["Mind Trick", "Farseeing"])
def test_a_power_that_is_only_told_still_has_its_check_against_will(name):
    table = having(f"{name} (2)")
    assert [works(table, name, total, target="guard") for total in (11, 12)] == [False, True]


def test_a_mind_trick_can_feint_and_needs_a_mind():
    table = having("Mind Trick", guard={"abilities": {"dexterity": 14}})
    with refused("not_allowed"):
        use(table, "Mind Trick", 28, target="ship")
    use(table, "Mind Trick", 12, target="guard", option="feint")
    assert reflex(table, "ally", "guard") == 18 - 2


@pytest.mark.parametrize(
    ("total", "boost", "healed", "cost"), [(15, False, 6, 3), (20, False, 9, 4), (25, True, 12, 0)]
)
def test_vital_transfer(total, boost, healed, cost):
    table = having("Vital Transfer").edit("ally", hit_points=10)
    with refused("not_allowed"):
        use(table, "Vital Transfer", total, target="rook")
    use(table, "Vital Transfer", total, target="ally", boost=boost)
    assert (table.hp("ally"), table.hp("rook")) == (10 + healed, 40 - cost)


@pytest.mark.parametrize(
    ("weapon", "face", "params", "hit_points"),
    [
        ("repeater", 3, {}, 20),
        ("repeater", 2, {}, 20 - 12),
        ("repeater", 3, {"choices": {"negate_energy": True, "absorb": True}}, 20 + 12),
        ("repeater", 3, {"unaware": True}, 20 - 12),
        ("slugthrower", 19, {}, 20 - 8),
    ],
)
def test_negate_energy_must_reach_the_damage(weapon, face, params, hit_points):
    table = having("Negate Energy").edit("rook", hit_points=20)
    dice = [4] * (3 if weapon == "repeater" else 2)
    shot = {"choices": {"negate_energy": True}, "faces": {"reaction": [face]}} | params
    table.shoot_rook(19, dice, weapon, **shot)
    assert table.hp("rook") == hit_points


@pytest.mark.parametrize(
    ("own", "theirs", "hit_points"),
    [(10, None, (32, 60)), (11, None, (40, 60)), (16, 15, (40, 52)), (16, 16, (32, 52))],
)
def test_rebuke_stops_a_power_or_turns_it_back(own, theirs, hit_points):
    table = having("Rebuke", guard=SITH)
    faces = {"reaction.rook": [own]} | ({"reaction.guard": [theirs]} if theirs else {})
    bolt = {"actor": "guard", "target": "rook", "choices": {"rebuke": True}, "faces": faces}
    use(table, "Force Lightning", 20, **bolt)
    assert (table.hp("rook"), table.hp("guard")) == hit_points


def test_the_dark_side_score_bars_force_points_and_ends_at_wisdom():
    table = having("Dark Rage", "Vital Transfer", abilities={"wisdom": 3})
    with refused("dark_side"):
        use(table, "Dark Rage", 20, force_point=True)
    table.do("saga.dark_side", target="rook", points=2)
    with refused("dark_side"):
        use(table, "Vital Transfer", 20, target="ally", force_point=True)
    table.do("feature.use", actor="rook", name="Atone")
    has(table.status("rook"), dark_side_score=1, force_points=4)
    assert "has fallen" in table.do("saga.dark_side", target="rook", points=5)["summary"]
    with refused("not_allowed"):
        table.do("feature.use", actor="rook", name="Atone")
