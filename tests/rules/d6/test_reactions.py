"""Dodges and parries that would do their maker no good, or stand where they should not."""

from tests.rules.d6.cast import Table, has, refused


def test_a_dodge_with_no_dice_left_is_not_made():
    table = Table().fight().set("thug", standing={"reaction": "dodge"})
    table.do("d6.declare", actor="thug", actions=3)
    with refused("no_dice"):
        table.do("d6.react", actor="thug")
    has(table.shoot()["outcome"], difficulty=10)


def test_a_dodge_with_one_die_left_is_made():
    table = Table().fight().set("thug", standing={"reaction": "dodge"})
    table.total("thug")
    has(table.shoot()["outcome"], difficulty=3)


def test_a_poor_dodge_cannot_be_rolled_again():
    table = Table().fight()
    table.do("d6.react", actor="kira", faces={"defense": [1, 1, 1, 2]})
    with refused("reaction", "already stands"):
        table.do("d6.react", actor="kira")
    assert table.outcome("react", actor="kira", reaction="parry")["total"] == 8


def test_no_action_is_spent_on_a_defense_that_is_free():
    table = Table("cinematic").fight()
    with refused("automatic_defense", "for free"):
        table.do("d6.react", actor="kira")
    with refused("melee", "for free"):
        table.do("d6.react", actor="thug", reaction="parry")
    assert table.outcome("react", actor="kira", full=True)["total"] == 12


def test_a_pilots_own_dodge_does_not_cover_the_vehicle():
    table = Table().set("skiff", crew={"kira": "pilot"}).fight()
    table.do("d6.react", actor="kira")
    has(table.shoot("thug", "skiff", modifier=-9)["outcome"], difficulty=10)
    table.rounds(1).do("d6.react", actor="kira", vehicle="skiff")
    has(table.shoot("thug", "skiff")["outcome"], difficulty=15)


def test_a_redirected_stun_bolt_still_stuns():
    table = Table("supplemental")
    table.shoot("thug", "jedi", stun=True, choices={"reaction": "parry"})
    back = table.outcome("redirect", actor="jedi", target="thug", meters=1)
    has(back, hit=True, damage=12, resistance=6, effect="unconscious")


def test_of_a_volley_the_last_bolt_parried_is_offered():
    squad = [{"id": "thug"}, {"id": "trooper"}]
    result = Table("cinematic", "supplemental").do("d6.volley", attackers=squad, target="jedi")
    assert [one["label"] for one in result["offers"]] == ["Redirect the bolt at Trooper"]


def test_a_dodge_can_declare_the_rounds_actions():
    table = Table().fight()
    # Dodge 4D, less 2D for three actions.
    assert table.outcome("react", actor="kira", actions=3, faces={"defense": [2, 3]})["total"] == 5
