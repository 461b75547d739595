import pytest

from holotable_rules import Refusal
from tests.rules.saga.cast import ROOKS_PLAYER, SHIP, Table, has, refused

TEN = [3, 3, 4]


def test_a_total_that_equals_the_defense_hits():
    has(Table().attack(13, TEN)["outcome"], hit=True, critical=False, damage=14, defense=18)
    has(Table().attack(12)["outcome"], hit=False, damage=0)


def test_a_total_of_20_is_no_natural_20():
    has(Table().attack(15, TEN)["outcome"], total=20, critical=False)


@pytest.mark.parametrize("packs", [[], None])
def test_a_natural_1_misses_and_a_natural_20_hits(packs):
    easy, hard = ({"defenses": {"reflex": reflex}} for reflex in (12, 35))
    assert not Table(guard=easy, packs=packs).attack(1, modifier=15)["outcome"]["hit"]
    assert Table(guard=hard, packs=packs).attack(20, modifier=-5)["outcome"]["hit"]


def test_general_defense_takes_the_place_of_reflex_and_zero_is_not_missing():
    table = Table(guard={"defenses": {"general": 0, "reflex": 18, "will": 11}})
    assert table.attack(2, against="will")["outcome"]["defense"] == 11
    assert table.attack(2, against="Reflex")["outcome"]["defense"] == 18
    assert table.attack(2)["outcome"]["defense"] == 0


def test_the_track_penalty_and_a_modifier_sent_as_text_each_count_once():
    result = Table().edit("rook", condition_step=2).attack(10, modifier="1")
    has(result["rolls"]["attack"], total=14, pool="1d20+4", natural=10)
    assert [step["amount"] for step in result["steps"] if "amount" in step] == [5, -2, 1]


@pytest.mark.parametrize(
    ("weapon", "meters", "penalty"),
    [
        ("pistol", 30, 0),
        ("pistol", 30.48, 0),
        ("pistol", 31.5, -2),
        ("pistol", 90, -5),
        ("pistol", 120, -10),
        ("carbine", 45, 0),
        ("carbine", 450, -10),
        ("grenade", 12, -2),
        ("blade", 12, 0),
    ],
)
def test_range(weapon, meters, penalty):
    assert Table().attack(10, weapon=weapon, meters=meters)["outcome"]["total"] == 15 + penalty


def test_a_target_past_long_range_needs_an_override():
    with refused("range", r"80 squares \(120 m\), not 81"):
        Table().attack(10, meters=121.5)
    assert Table().attack(12, meters=121.5, override=True)["outcome"]["total"] == 7


@pytest.mark.parametrize(
    ("params", "total", "defense"),
    [
        ({"cover": True}, 15, 23),
        ({"cover": "Improved"}, 15, 28),
        ({"concealment": "normal"}, 13, 18),
        ({"concealment": "total"}, 10, 18),
        ({"range": "medium"}, 10, 18),
        ({"allies_engaged": ["ally"]}, 10, 18),
        ({"weapon": "blade", "flanking": True, "charge": True}, 19, 18),
    ],
)
def test_circumstances(params, total, defense):
    has(Table().attack(10, **params)["outcome"], total=total, defense=defense)


def test_precise_shot_fires_into_a_melee_freely():
    table = Table(rook={"talents": ["precise shot"]})
    assert table.attack(10, allies_engaged=["ally"])["outcome"]["total"] == 15


def test_total_cover_forbids_the_attack():
    with refused("cover"):
        Table().attack(10, cover="total")


def test_aiming_ignores_cover_for_one_shot():
    table = Table()
    table.do("saga.aim", actor="rook")
    assert [table.attack(2, cover=True)["outcome"]["defense"] for _ in range(2)] == [18, 23]


def test_prone():
    table = Table().give("guard", "prone")
    assert [table.attack(2, weapon=w)["outcome"]["total"] for w in ("pistol", "blade")] == [2, 12]
    assert table.shoot_rook(10, weapon="club")["outcome"]["total"] == 9
    table.do("saga.stand_up", actor="guard")
    assert table.attack(2)["outcome"]["total"] == 7


@pytest.mark.parametrize(
    ("sheet", "condition", "defense"),
    [
        ({}, "Flat-Footed", 14),
        ({}, "helpless", 9),
        ({}, "charging", 15),
        ({"abilities": {"dexterity": 8}}, "flat_footed", 17),
        ({"abilities": {"dexterity": 8}}, "helpless", 13),
        ({"defenses": {"reflex": 17, "flat_footed": 12}}, "flat_footed", 12),
    ],
)
def test_conditions_lower_reflex(sheet, condition, defense):
    assert Table(rook=sheet).give("rook", condition).shoot_rook(2)["outcome"]["defense"] == defense


def test_the_gms_conditions_bear_on_what_they_name():
    table = Table().give("rook", "Inspired", modifier="+1")
    table.give("rook", "Rage", modifier=2, applies_to=["damage"])
    table.give("guard", "Dug in", modifier=3, applies_to=["Reflex"]).give(
        "guard", "Ill", modifier=-9
    )
    has(table.attack(15, TEN)["outcome"], total=21, defense=21, damage=16)


def test_a_hit_deals_at_least_1():
    assert Table().attack(15, [1], "fist")["outcome"]["damage"] == 1


class TestCriticals:
    def test_the_house_rule_multiplies_the_dice_and_the_base_game_everything(self):
        assert Table().attack(20, TEN)["outcome"]["damage"] == 24
        assert Table(packs=[]).attack(20, TEN)["outcome"]["damage"] == 28

    def test_extra_dice_are_multiplied_and_extra_points_are_not(self):
        assert Table().attack(20, [*TEN, 5], damage_modifier="1d6+1")["outcome"]["damage"] == 35

    def test_a_threat_hits_automatically_only_by_house_rule(self):
        house, base = (
            Table(packs=packs).attack(19, [2, 3], "blade", modifier=-10) for packs in (None, [])
        )
        has(house["outcome"], hit=True, critical=True, damage=18)
        has(base["outcome"], hit=False, critical=False)
        has(Table(packs=[]).attack(19, [2, 3], "blade")["outcome"], critical=True, damage=24)

    @pytest.mark.parametrize(
        ("guard", "rules", "damage"),
        [
            ({"criticals": "resistant"}, {}, 12),
            ({"criticals": "resistant"}, {"resistant_floor": True}, 14),
            ({"criticals": "immune"}, {}, 14),
            ({"nature": "object"}, {}, 24),
            ({"nature": "object"}, {"object_criticals": False}, 14),
        ],
    )
    def test_targets_that_take_them_differently(self, guard, rules, damage):
        outcome = Table(guard=guard, **rules).attack(20, TEN, modifier=-20)["outcome"]
        has(outcome, hit=True, damage=damage)

    def test_an_automatic_miss_negates_one(self):
        has(Table().attack(20, automatic_miss=True)["outcome"], hit=False, negated=True)

    def test_a_destiny_point_buys_one(self):
        table = Table().edit("rook", destiny_points=1)
        params = {"attacker": "rook", "target": "guard", "weapon": "pistol", "destiny_point": True}
        result = table.do("saga.attack", **params, faces={"damage": TEN})
        has(result["outcome"], critical=True, damage=24)
        assert "natural" not in result["rolls"]["attack"]
        with refused("destiny_points"):
            table.do("saga.attack", **params)

    def test_a_coup_de_grace_kills_the_unconscious(self):
        table = Table()
        params = {"attacker": "rook", "target": "guard", "weapon": "fist", "coup_de_grace": True}
        with refused("coup_de_grace"):
            table.do("saga.attack", **params)
        table.edit("guard", condition_step=5).do("saga.attack", **params, faces={"damage": [1]})
        assert table.status("guard")["health"] == "dead"


class TestInjuries:
    TABLE = (
        {"low": 6, "high": 10, "name": "Torn Shoulder", "modifier": -2, "applies_to": ["attack"]},
        {"low": 1, "high": 4, "name": "Split Lip"},
    )

    def injure(self, table, face):
        return table.attack(20, [1, 1, 1], faces={"injury": [face]})

    def test_the_same_injury_twice_counts_twice(self):
        table = Table(injury_table=[{"low": 1, "high": 6, "name": "Limp", "modifier": -2}])
        self.injure(table, 1)
        self.injure(table, 2)
        check = table.do("saga.check", actor="guard", skill="wisdom", faces={"check": [10]})
        assert check["outcome"]["total"] == 10 - 4

    def test_a_row_named_dead_is_only_a_label(self):
        table, rows = Table(), [{"low": 1, "high": 6, "name": "Dead"}]
        assert (
            "only a label" in table.do("table.configure", rules={"injury_table": rows})["summary"]
        )
        assert self.injure(table, 1)["outcome"]["injury"]["name"] == "Dead"
        assert not table.status("guard")["defeated"]

    def test_injury_dice_must_roll_something(self):
        with pytest.raises(Refusal, match="rolls nothing"):
            Table().do("table.configure", rules={"injury_dice": "0"})

    @pytest.mark.parametrize(
        ("criticals", "face", "result"),
        [("normal", 75, 75), ("resistant", 75, 37), ("resistant", 1, 1)],
    )
    def test_without_a_table_the_roll_is_reported(self, criticals, face, result):
        outcome = self.injure(Table(guard={"criticals": criticals}), face)["outcome"]
        assert outcome["injury"] == {"roll": face, "result": result}

    @pytest.mark.parametrize(
        "guard", [{"criticals": "immune"}, {"nature": "object"}, {"damage_reduction": 50}]
    )
    def test_some_take_none(self, guard):
        assert "injury" not in self.injure(Table(guard=guard), 50)["rolls"]

    def test_a_table_sets_the_die_and_gives_a_working_condition(self):
        table = Table(injury_table=self.TABLE)
        assert self.injure(table, 8)["rolls"]["injury"]["pool"] == "1d10"
        assert table.shoot_rook(10)["outcome"]["total"] == 12

    def test_the_halved_roll_is_looked_up(self):
        table = Table(guard={"criticals": "resistant"}, injury_table=self.TABLE)
        assert "name" not in self.injure(table, 10)["outcome"]["injury"]
        self.injure(table, 8)
        assert table.conditions("guard") == {"split_lip"}

    def test_rows_may_not_overlap(self):
        with refused("invalid_params", "both cover 4"):
            Table(injury_table=[*self.TABLE, {"low": 4, "high": 5, "name": "Limp"}])


class TestAreas:
    def blast(self, table, face, weapon="grenade", dice=4, **params):
        result = table.attack(face, [3] * dice, weapon, targets=["guard", "ally"], **params)
        return [one["damage"] for one in result["outcome"]["targets"].values()]

    @pytest.mark.parametrize(
        ("face", "params", "damage"),
        [
            (13, {}, [12, 12]),
            (5, {}, [6, 6]),
            (4, {}, [0, 0]),
            (13, {"in_cover": ["ally"]}, [12, 0]),
            (20, {"modifier": -30}, [12, 12]),
            (1, {"modifier": 30, "faces": {"fumble": [3]}}, [0, 0]),
        ],
    )
    def test_one_roll_serves_everyone(self, face, params, damage):
        assert self.blast(Table(), face, **params) == damage

    def test_without_critical_failures_a_natural_1_is_an_ordinary_miss(self):
        assert self.blast(Table(packs=[]), 1, modifier=30) == [6, 6]

    @pytest.mark.parametrize(("face", "damage"), [(20, [6, 12]), (5, [0, 6])])
    def test_evasion(self, face, damage):
        assert self.blast(Table(guard={"talents": ["Evasion"]}), face) == damage

    @pytest.mark.parametrize(("face", "damage"), [(13, [6, 3]), (5, [3, 0])])
    def test_splash(self, face, damage):
        assert self.blast(Table(), face, "flask", 2) == damage

    @pytest.mark.parametrize(("face", "damage"), [(18, [9, 9]), (17, [4, 4])])
    def test_autofire_is_an_area_attack_at_minus_5(self, face, damage):
        assert self.blast(Table(), face, "carbine", 3, mode="autofire") == damage

    def test_bracing_takes_two_swift_actions(self):
        table = Table().fight()
        assert table.shoot_rook(10, weapon="repeater", mode="braced")["outcome"]["total"] == 12
        assert table.left("guard") == (0, 0, 0)

    def test_a_burst_adds_two_dice_against_one_target(self):
        has(Table().attack(18, [2] * 5, "carbine", mode="burst")["outcome"], total=18, damage=10)

    def test_a_pistol_has_no_area(self):
        with refused("invalid_params", "one target at a time"):
            self.blast(Table(), 10, "pistol")
        with refused("autofire"):
            self.blast(Table(), 10, "pistol", mode="autofire")


class TestVehicles:
    def test_one_with_no_abilities_attacks_and_is_hit(self):
        table = Table()
        assert (
            table.attack(15, [5] * 4, None, attacker="ship", meters=900)["outcome"]["damage"] == 40
        )
        has(table.attack(20, [6, 6, 6], target="ship")["outcome"], damage=40, hit_points_lost=15)

    def test_only_its_crew_fires_its_guns_with_their_own_actions(self):
        table = Table().fight().edit("ship", condition_step=1)
        shot = {"attacker": "rook", "vehicle": "ship", "target": "guard", "caller": ROOKS_PLAYER}
        with refused("forbidden", "crew"):
            table.do("saga.attack", **shot)
        table.do("saga.crew", vehicle="ship", gunners=["Rook"])
        assert table.do("saga.attack", **shot)["rolls"]["attack"]["pool"] == "1d20+5"
        assert table.left() == (0, 1, 1)
        table.do("combatant.remove", id="rook")
        assert table.status("ship")["gunners"] == []

    def test_a_gun_may_have_bands_of_its_own(self):
        table = Table()
        gun = SHIP["weapons"][0] | {"range_squares": [100, 200, 500, 1000]}
        table.do("combatant.put", id="ship", sheet=SHIP | {"weapons": [gun]})
        assert table.attack(10, None, None, attacker="ship", meters=600)["outcome"]["total"] == 11


def test_a_near_miss_on_a_weapons_name_suggests_it():
    assert Table().attack(2, weapon="ION  Gun")["outcome"]["total"] == 7
    with refused("not_found", 'Did you mean "pistol"'):
        Table().attack(2, weapon="pistl")


def test_stun_does_not_reach_short_range():
    with refused("stun"):
        Table().attack(15, stun=True, range="short")


@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        ({"name": "Short Lightsaber"}, {"type": "lightsaber"}),
        ({"name": "Vibro-Ax"}, {"type": "melee"}),
        ({"name": "Slugthrower Rifle"}, {"type": "slugthrower"}),
        ({"name": "Ion Pistol"}, {"type": "blaster", "damage_type": "ion"}),
        ({"name": "Precision Blaster with Vibrobayonet"}, {"type": "blaster", "damage_type": None}),
        ({"name": "Stun Grenade"}, {"type": "thrown", "area": True, "damage_type": "stun"}),
        ({"name": "Grenade Launcher"}, {"type": "ranged", "area": True}),
        ({"name": "Grenade", "type": "melee"}, {"type": "melee", "area": False}),
    ],
)
def test_a_weapon_with_no_type_is_known_by_its_name(weapon, expected):
    table = Table(rook={"weapons": [weapon | {"damage": "2d6"}]})
    has(table.view()["combatants"]["rook"]["sheet"]["weapons"][0], **expected)


def test_initiative_gives_each_reason_a_name():
    steps = Table().do("encounter.start", combatants=["rook", "guard"])["steps"]
    assert {"Rook: Initiative +5", "Guard: Initiative +1"} <= {step["text"] for step in steps}
