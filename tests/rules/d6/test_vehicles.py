import pytest

from tests.rules.d6.cast import CANNON, GRENADE, Table, has, refused

GUN = {"name": "gun", "damage": "4D", "range": "3-50/100/200"}


def test_scale_works_in_all_four_places():
    has(Table().shoot(target="skiff")["outcome"], total=15 + 6, resistance=6 + 6)
    table = Table().give("skiff", weapons=[GUN], crew_skills={"vehicle blasters": "5D"})
    outcome = table.shoot("skiff", "thug", choices={"reaction": "dodge"})["outcome"]
    has(outcome, total=15, difficulty=6 + 6, damage=12 + 6)


def test_a_speeder_bike_and_its_gun_are_character_scale_only_by_the_house_rule():
    for packs, damage in (([], 18), (["supplemental"], 12)):
        table = Table(*packs).give("bike", weapons=[GUN])
        assert table.shoot("kira", vehicle="bike")["outcome"]["damage"] == damage


def test_a_gunner_adds_fire_control_and_a_heroic_pilot_defends():
    table = Table("cinematic").set("freighter", crew={"kira": "pilot"})
    outcome = table.shoot("thug", "freighter", vehicle="raider", units=3)["outcome"]
    has(outcome, total=6 + 6, difficulty=9 + 3, range="short", damage=15, resistance=12)
    assert table.status("raider")["crew"] == {"thug": "gunner"}
    assert table.shoot("raider", "fighter", units=1)["rolls"]["attack"]["roller"] == "thug"


def test_shields_guard_their_arcs_and_ion_ignores_them():
    table = Table().give("fighter", weapons=[CANNON, {**CANNON, "name": "Ion gun"}])
    raised = table.outcome(
        "shields", actor="kira", vehicle="raider", arcs=["front", "left"], modifier=6
    )
    has(raised, difficulty=15, success=True)

    def resistance(**params):
        return table.shoot("fighter", "raider", units=1, damage_modifier="-4D", **params)[
            "outcome"
        ]["resistance"]

    assert [resistance(), resistance(arc="back"), resistance(weapon="ion gun")] == [12, 9, 9]
    with refused("shields"):
        table.do("d6.shields", actor="raider", split={"front": "3D"})


def test_glancing_hits_blow_shields_and_then_ionize():
    table = Table()
    assert [table.hurt("raider", 9)["effect"] for _ in range(3)] == ["shields_blown"] * 2 + [
        "ionized"
    ]
    has(table.shoot("raider", "fighter", units=0)["outcome"], total=6 + 3, damage=12)
    assert table.rounds(2).conditions("raider") == {}


@pytest.mark.parametrize(("margin", "count"), [(3, 1), (4, 2), (9, 3), (15, 4)])
def test_ionizations_freeze_the_controls(margin, count):
    table = Table()
    table.hurt("raider", 9 + margin, ion=True)
    assert table.conditions("raider") == {"ionized": count} | (
        {"controls_frozen": 1} if count > 1 else {}
    )
    assert table.status("raider")["damage"] == "undamaged"


def test_a_repair_mends_all_damage_and_gives_back_no_move_or_use():
    kept = {"auto_react": True, "uses": {"afterburner": {"count": 1, "per": "day"}}}
    lost = {"shields_lost": 1, "maneuverability_lost": 1, "moves_lost": 1}
    table = Table().set("raider", damage="heavy", weapons_lost=["cannon"], **lost, **kept)
    table.fight("raider", "kira").do("d6.move", actor="raider")
    table.do("d6.repair", target="raider")
    mended = dict.fromkeys(lost, 0)
    has(table.status("raider"), damage="undamaged", weapons_lost=[], **mended, **kept)
    with refused("one_move"):
        table.do("d6.move", actor="raider")


def test_dead_controls_stay_dead_until_repaired():
    table = Table()
    table.hurt("raider", 25, ion=True)
    with refused("vehicle_damage"):
        table.rounds(5).do("d6.move", actor="raider")
    table.do("d6.repair", target="raider")
    assert table.outcome("move", actor="raider")["success"]


@pytest.mark.parametrize(
    ("margins", "level"),
    [
        ((4, 8, 4), "light"),
        ((9,), "heavy"),
        ((12, 4), "severe"),
        ((13, 4), "destroyed"),
        ((16,), "destroyed"),
    ],
)
def test_vehicle_damage_stacks(margins, level):
    table = Table()
    for margin in margins:
        table.hurt("freighter", 12 + margin)
    assert table.status("freighter")["damage"] == level


@pytest.mark.parametrize(
    ("craft", "amount", "face", "status"),
    [
        ("skiff", 10, 3, {"maneuverability_lost": 1}),
        ("skiff", 10, 5, {"moves_lost": 1}),
        ("skiff", 15, 4, {"moves_lost": 2}),
        ("skiff", 19, 6, {"damage": "destroyed"}),
        ("raider", 13, 2, {"weapons_lost": ["cannon"]}),
        ("raider", 18, 5, {"shields_lost": 2}),
    ],
)
def test_the_system_that_is_hit(craft, amount, face, status):
    table = Table()
    table.hurt(craft, amount, faces={"system": [face]})
    has(table.status(craft), **status)


def test_a_ship_that_is_breaking_up_takes_its_crew_with_it():
    table = Table("cinematic").set("fighter", crew={"kira": "pilot"})
    hit = table.do("d6.damage", target="fighter", amount=19, faces={"system": [5], "duration": [1]})
    assert hit["rolls"]["damage.kira"]["total"] == 15 + 4
    assert table.rounds(1).status("fighter")["damage"] == "severe"
    assert table.rounds(1).status("fighter")["damage"] == "destroyed"
    assert table.status("kira")["wounds"] == "dead"


def test_one_of_the_crew_spends_up_to_five_points_a_round_on_the_hull():
    table = Table("supplemental").set("freighter", crew={"kira": "pilot", "jedi": "passenger"})
    table.set("jedi", character_points=9).fight("freighter", "thug")
    spend = {"hull_points.kira": 0, "hull_points.jedi": 5}
    has(table.hurt("freighter", 22, choices=spend), resistance=24, effect="none")
    assert table.hurt("freighter", 16, choices={"hull_points": 1})["resistance"] == 15
    assert [table.status(key)["character_points"] for key in ("kira", "jedi")] == [5, 4]


def test_an_explosion_fades_with_distance_and_only_starfighters_evade():
    table = Table("supplemental").give("skiff", scale="capital")
    table.set("fighter", crew={"kira": "pilot"}).set("skiff", crew={"thug": "pilot"})
    near = [
        {"id": "fighter", "units": 0},
        {"id": "skiff", "units": 0},
        {"id": "raider", "units": 4},
    ]
    waiting = table.do("d6.explosion", ship="freighter", targets=near, ask=True)
    assert [prompt["owner"] for prompt in waiting["prompts"]] == ["kira"]
    targets = table.answer("full_dodge")["outcome"]["targets"]
    has(targets["fighter"], damage=12, resistance=6 + 12)
    has(targets["skiff"], damage=12, resistance=6 + 18)
    assert (targets["raider"], table.status("freighter")["damage"]) == (
        {"effect": "none"},
        "destroyed",
    )


def test_a_removed_combatant_leaves_crews_and_chases():
    table = Table()
    table.do("d6.board", actor="kira", vehicle="skiff", role="pilot")
    table.do("d6.board", actor="thug", vehicle="skiff", role="pilot")
    assert table.status("skiff")["crew"] == {"kira": "passenger", "thug": "pilot"}
    table.do("d6.chase", members=[{"id": "thug"}, {"id": "bike", "meters": 5}])
    table.do("combatant.remove", id="thug")
    table.do("d6.disembark", actor="kira")
    assert (table.status("skiff")["crew"], table.view()["chase"]) == ({}, {"bike": 5})


def test_a_vehicles_blast_weapon_fires_at_one_target():
    table = Table().give("skiff", weapons=[{**GUN, "blast": [{"meters": 2, "damage": "9D"}]}])
    assert table.shoot("skiff", "landspeeder", meters=1)["outcome"]["damage"] == 12


@pytest.mark.parametrize(("units", "remark"), [(0, ""), (1, " (distances estimated)")])
def test_a_ship_that_a_blast_destroys_is_offered_to_explode_in_turn(units, remark):
    table = Table("supplemental").give("freighter", hull="9D").give("raider", hull="9D")
    near = [{"id": "fighter", "units": units}, {"id": "raider", "units": 1}]
    (offer,) = table.do("d6.explosion", ship="freighter", targets=near)["offers"]
    assert offer["label"] == "Fighter explodes in turn" + remark
    chained = table.do(offer["method"], **offer["params"])
    assert chained["outcome"]["targets"] == {
        "raider": {"damage": 3, "resistance": 27, "effect": "none"}
    }


def test_a_speeder_bike_is_known_by_its_name():
    table = Table("supplemental")
    table.do("combatant.put", id="scout", name="Scout Speeder Bike", kind="vehicle", sheet={})
    # Blaster 5D, with nothing added for a larger target.
    assert table.shoot(target="scout")["outcome"]["total"] == 15


def test_a_tractor_beam_holds_a_ship_that_it_beats():
    beam = {"name": "Tractor beam", "damage": "4D", "space_range": "1-3/12/25"}
    table = Table().give("raider", weapons=[beam])
    assert table.shoot("raider", "fighter", units=2, modifier=10)["outcome"]["effect"] == "held"
    assert (table.conditions("fighter"), table.status("fighter")["damage"]) == (
        {"held": 1},
        "undamaged",
    )


def test_a_grenade_in_a_chase_flies_the_gap():
    table = Table().give("kira", weapons=[GRENADE])
    table.do("d6.chase", members=[{"id": "kira"}, {"id": "thug", "meters": 30}])
    assert table.outcome("grenade", attacker="kira", target="thug", meters=4)["difficulty"] == 20
