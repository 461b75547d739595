import pytest

from tests.rules.d6.cast import Table, has, moves, refused

BLADE = {"name": "Vibroblade", "damage": "STR+3D", "max_damage": "6D"}


def test_base_melee_goes_against_the_weapons_difficulty_up_to_its_maximum():
    has(Table().strike()["outcome"], total=12, difficulty=5, damage=10)
    armed = Table().give("kira", weapons=[BLADE])
    has(armed.strike(modifier=4)["outcome"], total=15, difficulty=15, damage=18)


@pytest.mark.parametrize(
    ("attacker", "defender", "answer", "difficulty"),
    [
        ([], [], "parry", 6),
        ([], [], "full_parry", 11),
        ([], [BLADE], "parry", 11),
        ([BLADE], [], "parry", 0),
    ],
)
def test_base_parries(attacker, defender, answer, difficulty):
    table = Table().give("kira", weapons=attacker).give("thug", weapons=defender)
    assert table.strike(choices={"parry": answer})["outcome"]["difficulty"] == difficulty


@pytest.mark.parametrize(
    ("margins", "result"),
    [
        ((0,), "tie"),
        ((1, 5), "forced_back"),
        ((6, 10), "off_balance"),
        ((11, 15), "wounded"),
        ((16, 30), "tricked"),
    ],
)
def test_the_four_results_of_an_exchange(margins, result):
    for margin in margins:
        has(Table("cinematic").strike(modifier=margin - 3)["outcome"], margin=margin, result=result)


def test_the_loser_is_forced_back_where_the_winner_says():
    has(moves(Table("cinematic").strike())[0], combatant="thug", meters=2, away_from="kira")
    assert moves(Table("cinematic").strike(heading=90))[0]["heading"] == 90


def test_the_winner_may_take_a_lower_result_and_then_less_damage():
    table = Table("cinematic")
    waiting = table.strike(modifier=20, damage_modifier="+2D", ask=True)
    assert waiting["prompts"][0]["options"] == ["tricked", "wounded", "off_balance", "forced_back"]
    has(table.answer("wounded")["prompts"][0], choice="worst_effect", default="mortally_wounded")
    has(table.answer("wounded")["outcome"], damage=14, effect="wounded")


def test_the_winner_cannot_take_a_higher_result():
    assert (
        Table("cinematic").strike(choices={"result": "tricked"})["outcome"]["result"]
        == "forced_back"
    )


def test_a_defender_wounds_with_their_own_weapon_and_uses_no_action():
    table = Table("cinematic").give("kira", weapons=[BLADE], skills={"melee combat": "6D"}).fight()
    outcome = table.strike("thug", "kira", modifier=-1)["outcome"]
    has(outcome, winner="kira", margin=11, hit=False, damage=15 + 4 + 2)
    assert table.status("kira")["this_round"]["taken"] == 0


def test_a_pair_has_one_exchange_a_round():
    table = Table("cinematic").fight()
    table.strike()
    with refused("melee", "next round"):
        table.strike("thug", "kira")
    assert table.rounds(1).strike("thug", "kira")["outcome"]["winner"] == "kira"


def test_a_trick_offers_the_gm_its_consequences():
    table = Table("cinematic")
    offer = table.strike(modifier=20)["offers"][1]
    table.do(offer["method"], **offer["params"])
    with refused("disarmed"):
        table.shoot("thug", "kira", weapon="pistol")


def test_the_helpless_are_simply_hit():
    table = Table("cinematic").set("thug", conditions={"unconscious": {}})
    has(table.strike()["outcome"], hit=True, difficulty=5, damage=11)


@pytest.mark.parametrize(
    ("control", "dice"), [("1D", 1), ("2D", 1), ("2D+1", 2), ("4D", 2), ("4D+1", 3)]
)
def test_half_of_control_rounds_up_and_adds_to_damage(control, dice):
    table = Table("supplemental").give("jedi", skills={"lightsaber": "7D", "control": control})
    assert table.strike("jedi")["outcome"]["damage"] == 15 + 3 * dice


def test_the_control_bonus_can_be_reduced():
    result = Table("supplemental").strike("jedi", modifier=5, control_dice=0)
    assert result["outcome"]["damage"] == 15


def test_half_of_sense_goes_to_both_duelists_but_otherwise_only_to_a_defender():
    table = Table("supplemental", melee="opposed")
    has(table.strike("jedi", "sith")["outcome"], total=21, difficulty=21)
    assert table.strike("thug", "jedi")["outcome"]["difficulty"] == 21
    assert table.strike("jedi", "thug")["outcome"]["total"] == 15


def test_a_lightsaber_cuts_personal_armor_to_points_but_not_a_hull():
    table = Table("supplemental", "cinematic")
    assert table.hurt("kira", 0, lightsaber=True)["resistance"] == 11 + 1
    assert table.strike("jedi", "skiff")["outcome"]["resistance"] == 12


@pytest.mark.parametrize(
    ("packs", "total", "cut"),
    [([], 10, False), ([], 9, True), (["supplemental"], 1, False), (["supplemental"], 0, True)],
)
def test_a_bad_miss_cuts_the_wielder(packs, total, cut):
    table = Table(*packs)
    table.strike("jedi", modifier=total - 15)
    assert table.status("jedi")["wounds"] == ("incapacitated" if cut else "healthy")


@pytest.mark.parametrize(
    ("attack", "asked"),
    [([2, 2, 2, 2, 3], False), ([2, 2, 2, 2, 2], True), ([5, 5, 5, 3, 1], True)],
)
def test_the_gm_is_asked_about_the_grip_on_a_wild_one_or_a_miss_by_ten(attack, asked):
    table = Table("supplemental").set("thug", standing={"parry": "none"})
    prompts = table.strike("jedi", ask=True, faces={"attack": attack})["prompts"]
    assert [prompt["choice"] for prompt in prompts] == ["lose_grip"] * asked


def test_a_lost_lightsaber_lands_by_the_deviation_diagram_and_must_be_fetched():
    table = Table("supplemental")
    faces = {"deviation": [5], "distance": [4]}
    result = table.strike("jedi", modifier=-5, choices={"lose_grip": True}, faces=faces)
    has(result["outcome"]["lost_grip"], meters=4, bearing=270)
    with refused("disarmed", "Pick it up"):
        table.strike("jedi", weapon="lightsaber")
    table.do("d6.recover", actor="jedi", condition="disarmed")
    assert table.strike("jedi")["outcome"]["total"] == 15


@pytest.mark.parametrize("melee", ["opposed", "standard"])
def test_a_six_against_a_one_may_press_in_place_of_exploding(melee):
    table = Table(lightsaber_duel=True, melee=melee)
    faces = {"attack": [2, 2, 2, 2, 6], "defense": [4, 4, 4, 4, 1]}
    waiting = table.strike("jedi", "sith", ask=True, faces=faces, choices={"parry": "parry"})
    has(waiting["prompts"][0], choice="press", owner="jedi")
    result = table.answer("prone")
    has(result["outcome"], total=14, difficulty=17)
    assert result["rolls"]["defense"]["complication"]
    assert "prone" in table.conditions("sith")


def test_a_weapons_skill_is_read_whatever_its_case():
    table = Table().give("kira", weapons=[{"name": "Paw", "skill": "BRAWLING", "damage": "STR+1"}])
    has(table.strike(choices={"parry": "parry"})["outcome"], total=12, difficulty=6, damage=11)


def test_typed_faces_explode_before_the_gm_is_asked_about_the_other_sides_one():
    table = Table(melee="opposed", wild_one="ask")
    table.strike("trooper", "thug", ask=True, faces={"attack": [5, 1], "defense": [1, 1, 6, 2]})
    has(table.answer("add")["outcome"], total=6, difficulty=10)


def test_the_disarmed_still_have_their_fists():
    table = Table("cinematic")
    table.do("condition.add", target="thug", name="disarmed")
    has(table.strike("thug", "trooper")["outcome"], total=9, winner="thug")
    result = table.strike("trooper", "thug", faces={"defense": [5, 5, 5], "attack": [1, 2]})
    has(result["outcome"], winner="thug", result="wounded", damage=8)


def test_a_trick_takes_only_the_weapon_in_use():
    table = Table("cinematic")
    table.give(
        "kira", weapons=[{"name": "baton", "damage": "STR"}, *table.sheet("kira")["weapons"]]
    )
    table.give("kira", skills={"melee combat": "5D"})
    disarm = table.strike("jedi", "kira", modifier=20)["offers"][1]
    table.do(disarm["method"], **disarm["params"])
    assert table.shoot()["outcome"]["hit"]
    with refused("disarmed"):
        table.strike(weapon="baton")


def test_dodge_is_no_attack_in_the_base_game():
    with refused("melee"):
        Table().strike(skill="dodge")
