import pytest

from tests.rules.saga.cast import ROOKS_PLAYER, Table, has, refused


@pytest.mark.parametrize(
    ("face", "dc", "total", "natural", "result"),
    [
        (20, 37, 37, "triumph", "advantageous_success"),
        (20, 38, 37, "triumph", "advantageous_failure"),
        (1, 8, 8, "despair", "disadvantageous_success"),
        (1, 9, 8, "despair", "disadvantageous_failure"),
        (13, "Challenging", 20, None, "success"),
        (19, "DC 27", 26, None, "failure"),
    ],
)
def test_the_outcomes_of_a_check(face, dc, total, natural, result):
    has(Table().check(face, dc=dc)["outcome"], total=total, natural=natural, result=result)


@pytest.mark.parametrize(("face", "total"), [(20, 27), (1, 8)])
def test_naturals_mean_nothing_in_the_base_game(face, total):
    result = Table(packs=[]).check(face, dc=15)
    has(result["outcome"], total=total, natural=None, time_extension=None)
    assert "offers" not in result


@pytest.mark.parametrize(
    ("skill", "bonus"),
    [("Use The  Force", 9), ("acrobatics", 5), ("DEX", 3), ("wisdom", 0), ("galactic lore", 2)],
)
def test_skills_and_abilities(skill, bonus):
    assert Table().check(10, skill=skill)["outcome"]["total"] == 10 + bonus


def test_a_misspelt_skill_is_suggested_but_never_from_an_npcs_sheet():
    table = Table(guard={"skills": {"spycraft": 9}})
    with refused("not_found", '"stealth"'):
        table.check(skill="stelth")
    contest = {
        "actor": "rook",
        "skill": "stealth",
        "opponent": "guard",
        "opposing_skill": "spycraf",
    }
    with refused("not_found", r'"spycraf"\.$'):
        table.do("saga.opposed", caller=ROOKS_PLAYER, **contest)


@pytest.mark.parametrize("take", [10, "20"])
def test_taking_10_or_20_is_no_natural_roll_and_needs_calm(take):
    has(Table().check(take=take)["outcome"], total=int(take) + 7, natural=None)
    with refused(f"take_{take}"):
        Table().fight().check(take=take)


@pytest.mark.parametrize(("face", "total"), [(9, 19), (8, 17)])
def test_an_assistant_who_makes_dc_10_adds_2(face, total):
    faces = {"check": [10], "aid.ally": [face]}
    result = Table().do(
        "saga.check", actor="rook", skill="stealth", assistants=["ally"], faces=faces
    )
    assert result["outcome"]["total"] == total


@pytest.mark.parametrize(
    ("ours", "theirs", "more", "winner"),
    [
        (10, 15, {}, "rook"),
        (10, 16, {}, "rook"),
        (10, 17, {}, "guard"),
        (19, 20, {}, "guard"),
        (10, 10, {"opposing_modifier": 6}, "guard"),
    ],
)
def test_opposed_checks_break_ties_by_modifier_then_by_roll(ours, theirs, more, winner):
    faces = {"check": [ours], "opposed": [theirs], "tiebreak.rook": [3], "tiebreak.guard": [4]}
    contest = {"actor": "rook", "skill": "stealth", "opponent": "guard", **more}
    result = Table().do("saga.opposed", **contest, opposing_skill="perception", faces=faces)
    has(result["outcome"], winner=winner, success=winner == "rook")


class TestExtraAction:
    @pytest.mark.parametrize("dc", [10, 50])
    def test_pass_or_fail_a_force_point_buys_one_standard_action(self, dc):
        table = Table().fight()
        offer = table.check(20, dc=dc, action="standard")["offers"][0]
        table.press(offer, caller=ROOKS_PLAYER)
        assert (table.left(), table.status("rook")["force_points"]) == ((1, 1, 1), 4)
        with refused("triumph_action"):
            table.press(offer)

    def test_it_must_be_bought_at_once(self):
        table = Table().fight()
        offer = table.check(20)["offers"][0]
        table.attack(10)
        with refused("triumph_action"):
            table.press(offer)

    def test_being_opposed_meanwhile_does_not_take_it_away(self):
        table = Table()
        offer = table.check(20)["offers"][0]
        contest = {"actor": "ally", "opponent": "rook", "skill": "stealth"}
        table.do("saga.opposed", **contest, faces={"opposed": [5]})
        table.press(offer)
        assert table.status("rook")["force_points"] == 4

    def test_not_together_with_a_bonus_die(self):
        assert "offers" not in Table().check(20, 3, force_point=True)

    def test_outside_a_fight_it_is_another_action(self):
        table = Table()
        assert "another action" in table.press(table.check(20)["offers"][0])["summary"]


class TestTimeExtensions:
    @pytest.mark.parametrize("mode", ["offered", "charged"])
    @pytest.mark.parametrize(
        ("action", "extension", "now", "next_turn"),
        [
            ("swift", "free_actions", (1, 1, 0), (1, 1, 1)),
            ("move", "one_swift_action", (1, 0, 0), (1, 1, 1)),
            ("standard", "two_swift_actions", (0, 0, 0), (1, 1, 1)),
            ("full_round", "next_move_action", (0, 0, 0), (1, 0, 1)),
        ],
    )
    def test_each_is_charged_to_the_turn(self, mode, action, extension, now, next_turn):
        table = Table(time_extensions=mode).fight()
        result = table.check(1, dc=5, action=action)
        assert result["outcome"]["time_extension"] == extension
        if mode == "offered":
            table.press(result["offers"][0])
        assert table.left() == now
        table.turns(3)
        assert table.left() == next_turn

    def test_lost_free_actions_bar_a_force_point_until_the_next_turn(self):
        table = Table(time_extensions="charged").fight()
        table.check(1, action="swift")
        with refused("actions", "free actions"):
            table.check(force_point=True)
        table.turns(3)
        table.do("saga.act", actor="rook", action="free")

    def test_swifts_that_cannot_be_paid_come_off_the_next_turn(self):
        table = Table(time_extensions="charged").fight()
        table.do("saga.act", actor="rook", action="move")
        table.check(1, action="standard")
        table.turns(3)
        assert table.left() == (1, 1, 0)

    def test_the_button_is_the_gms_and_works_once_even_after_the_turn(self):
        table = Table().fight()
        offer = table.check(1, action="standard")["offers"][0]
        with refused("forbidden"):
            table.press(offer, caller=ROOKS_PLAYER)
        table.turns(1)
        table.press(offer)
        with refused("time_extensions"):
            table.press(offer)
        table.turns(2)
        assert table.left() == (1, 0, 0)

    def test_the_gm_says_which_action_it_was_if_the_request_did_not(self):
        offers = Table().fight().check(1)["offers"]
        assert [one["params"]["action"] for one in offers] == [
            "swift",
            "move",
            "standard",
            "full_round",
        ]

    def test_outside_a_fight_it_takes_a_few_minutes(self):
        table = Table()
        result = table.check(1)
        assert result["outcome"]["time_extension"] == "few_minutes"
        assert table.press(result["offers"][0])["outcome"]["clock"] == 3

    def test_a_reaction_has_none(self):
        assert "time_extension" not in Table().fight().check(1, action="reaction")["outcome"]


@pytest.mark.parametrize(
    ("dice", "faces", "pool", "total"),
    [
        ("2d6+3", [4, 5], "2d6+3", 12),
        (" 2D6 + 3 ", [4, 5], "2d6+3", 12),
        ("d20−1", [20], "1d20-1", 19),
        ("2d6+-1", [4, 5], "2d6-1", 8),
        ("2d10 × 2", [4, 5], "2d10x2", 18),
        ("(2d10+2)x2", [4, 5], "2d10x2+4", 22),
        ("1d8-1d4+1+1", [4, 3], "1d8-1d4+2", 3),
        ("d%", [77], "1d100", 77),
    ],
)
def test_plain_rolls(dice, faces, pool, total):
    has(
        Table().do("saga.roll", dice=dice, faces={"roll": faces})["rolls"]["roll"],
        pool=pool,
        total=total,
    )


@pytest.mark.parametrize("dice", ["3d6 4", "3D", "2d6+", "0d6", "1d0", "4d10+2x2", "lots"])
def test_unreadable_dice_are_refused(dice):
    with refused("invalid_params"):
        Table().do("saga.roll", dice=dice)


@pytest.mark.parametrize("dice", ["999999999999d6", "100d100x2", "1d6+9999999", "d6" + "+d6" * 60])
def test_huge_dice_are_refused(dice):
    with refused("limit"):
        Table().do("saga.roll", dice=dice)


@pytest.mark.parametrize(
    ("skill", "resisting"),
    [("stealth", "Perception"), ("perception", "Stealth"), ("pilot", "Pilot"), ("str", "Strength")],
)
def test_an_opponent_resists_with_the_skill_that_fits(skill, resisting):
    result = Table().do("saga.opposed", actor="rook", skill=skill, opponent="guard")
    assert f"Guard's {resisting} of" in result["summary"]
