"""Requests that wait for someone's choice."""

from holotable_rules.engine.choices import Question
from tests.support.server import refused
from tests.support.toy import DUCK, TOY


def answer(prompt, value="yes", **more):
    return {"prompt": prompt["id"], "value": value, **more}


async def test_a_waiting_request_applies_nothing_and_goes_on_with_its_dice(site, table):
    waiting = await table.call("toy.strike", attacker="hero", targets=["ally"], ask=True)
    assert (waiting["pending"], waiting["changes"]) == (True, [])
    await site.restart()
    owner = await site.peer(await table.player("ally"))
    [prompt] = (await owner.call("table.get"))["prompts"]
    assert prompt == {**waiting["prompt"], "expires": prompt["expires"]}
    done = await owner.call("prompt.answer", **answer(waiting["prompt"], "Yes"))
    assert (done["rolls"], done["continues"]) == (waiting["rolls"], waiting["seq"])
    assert done["closed_prompts"] == [waiting["prompt"]["id"]]
    assert await table.hit_points("ally") == 20 - waiting["rolls"]["damage"]["total"] // 2


async def test_a_prompt_goes_only_to_its_owner_and_the_gm(site, table):
    bystander = await site.peer(await table.player("ally"))
    prompt = (await table.strike(4, ask=True))["prompt"]
    [event] = await bystander.heard()
    assert (event["summary"], "prompts" in event) == ("Waiting for Hero to choose", False)
    with refused("forbidden"):
        await bystander.call("prompt.answer", **answer(prompt))
    with refused("invalid_params", "Choose from: no, yes"):
        await table.call("prompt.answer", **answer(prompt, "maybe"))
    await table.call("prompt.answer", **answer(prompt))
    assert await table.hit_points() == 18


async def test_a_blind_rolls_prompt_is_the_gms_alone(site, table):
    owner = await site.peer(await table.player("hero"))
    prompt = (await table.strike(4, ask=True, visibility="blind"))["prompt"]
    assert (await owner.heard(), (await owner.call("table.get"))["prompts"]) == ([], [])
    with refused("not_found"):
        await owner.call("prompt.answer", **answer(prompt))
    await table.call("prompt.answer", **answer(prompt))
    assert (await owner.heard())[0].keys() == {"seq", "changes"}


async def test_one_answer_breaks_no_other_prompt_and_each_resolves_once(table):
    first, second = (await table.strike(4, target=["hero", "ally"], ask=True))["prompts"]
    partly = await table.call("prompt.answer", **answer(second))
    assert [prompt["id"] for prompt in partly["prompts"]] == [first["id"]]
    await table.call("prompt.answer", **answer(first, "no"))
    with refused("not_found", "not open"):
        await table.call("prompt.answer", **answer(second))
    assert (await table.hit_points("hero"), await table.hit_points("ally")) == (16, 18)


async def test_the_table_plays_on_and_the_answer_meets_the_present_state(table):
    prompt = (await table.strike(4, ask=True))["prompt"]
    await table.strike(5, attacker="ally")
    await table.call("prompt.answer", **answer(prompt))
    assert await table.hit_points() == 13


async def test_a_request_that_has_become_illegal_closes_with_the_reason(table):
    prompt = (await table.strike(4, ask=True))["prompt"]
    await table.call("combatant.update", id="thug", status={"hit_points": 0})
    closed = await table.call("prompt.answer", **answer(prompt))
    assert closed["outcome"] == {"closed": "Thug is down. Heal them first."}
    assert (await table.hit_points(), (await table.call("table.get"))["prompts"]) == (20, [])


async def test_the_actors_next_request_and_a_turn_change_apply_the_default_first(table):
    await table.strike(4, ask=True)
    await table.strike(1, target="ally", ask=True)
    assert (await table.hit_points("hero"), await table.hit_points("ally")) == (16, 20)
    await table.call("turn.next")
    assert await table.hit_points("ally") == 19


async def test_removing_whoever_acts_is_a_turn_change_too(table):
    faces = {"initiative.thug": [9], "initiative.hero": [1]}
    await table.call("encounter.start", combatants=["thug", "hero"], faces=faces)
    await table.strike(4, ask=True)
    await table.call("combatant.remove", id="thug")
    assert await table.hit_points() == 16


async def test_a_refused_request_leaves_a_prompt_open(table):
    prompt = (await table.strike(4, ask=True))["prompt"]
    with refused("not_found"):
        await table.strike(1, target="nobody")
    assert (await table.call("table.get"))["prompts"] == [prompt]


async def test_a_prompt_times_out_to_its_default_even_across_a_restart(site):
    table = await site.new_table(prompt_seconds=1)
    waiting = await table.strike(4, ask=True)
    await site.restart()
    viewer = await site.peer(table.viewer, since=waiting["seq"])
    assert (await viewer.next("event"))["outcome"] == {"damage": {"hero": 4}}


async def test_a_standing_answer_is_not_asked_again_until_it_is_cleared(table):
    prompt = (await table.strike(4, ask=True))["prompt"]
    await table.call("prompt.answer", **answer(prompt, remember=True))
    assert (await table.strike(6, ask=True))["outcome"] == {"damage": {"hero": 3}}
    await table.call("prompt.standing", actor="hero", choice="duck")
    assert (await table.strike(6, ask=True))["pending"]


async def test_undo_cancels_a_prompt_and_never_reopens_one(table):
    prompt = (await table.strike(4, ask=True))["prompt"]
    assert (await table.call("undo"))["closed_prompts"] == [prompt["id"]]
    with refused("not_found"):
        await table.call("prompt.answer", **answer(prompt))
    waiting = await table.strike(4, ask=True)
    done = await table.call("prompt.answer", **answer(waiting["prompt"]))
    assert (await table.call("undo"))["undoes"] == [waiting["seq"], done["seq"]]
    assert (await table.hit_points(), (await table.call("table.get"))["prompts"]) == (20, [])


async def test_the_reason_for_calling_off_goes_only_to_whoever_asked_and_the_gm(site, table):
    owner = await site.peer(await table.player("hero"))
    prompt = (await table.strike(4, ask=True))["prompt"]
    await table.call("combatant.remove", id="thug")
    closed = await owner.call("prompt.answer", **answer(prompt))
    assert closed["summary"] == "Called off: It can no longer be done."
    assert "Lurker" in (await table.call("log.get", seq=closed["seq"]))["events"][0]["summary"]


async def test_a_reported_roll_leaves_its_actors_prompt_open(table):
    prompt = (await table.strike(4, ask=True))["prompt"]
    await table.call("roll.report", actor="thug", pool="1d6", total=2)
    assert (await table.call("table.get"))["prompts"] == [prompt]


async def test_clicking_next_again_while_it_waits_moves_one_turn(table, monkeypatch):
    def round_ends(play):
        play.choose(Question(DUCK, None, "Duck?", {"no": "No", "yes": "Yes"}, "no"))

    monkeypatch.setattr(TOY, "round_ends", round_ends)
    assert (await table.call("turn.next", ask=True))["pending"]
    assert (await table.call("turn.next", ask=True))["outcome"] == {"round": 2}
    assert (await table.call("table.get"))["prompts"] == []
