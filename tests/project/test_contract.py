"""The first promise: a program written against a release keeps working."""

import copy
import json

import pytest

import holotable
from holotable_rules import GAMES, Refusal, resolve
from tests.project import contract, reference


@pytest.fixture(scope="module")
def present():
    return json.loads(json.dumps(contract.present()))


def test_nothing_that_a_release_offered_is_broken(present):
    releases = sorted(contract.RELEASES.glob("contract-*.json"))
    assert f"contract-{holotable.__version__}.json" in [path.name for path in releases]
    for path in releases:
        assert list(contract.Comparison(json.loads(path.read_bytes()), present).breaks()) == []


def shape(document, name):
    return document["openrpc"]["components"]["schemas"][name]


def method(document, name):
    return next(one for one in document["openrpc"]["methods"] if one["name"] == name)


BREAKS = {
    "undo is gone": lambda new: new["openrpc"]["methods"].remove(method(new, "undo")),
    "holotable serve --port is gone": lambda new: new["names"].remove("holotable serve --port"),
    "schema Event is gone": lambda new: new["names"].remove("schema Event"),
    "holotable_rules.play.AnyPlay roll_plain(sides) is gone": lambda new: new["names"].remove(
        "holotable_rules.play.AnyPlay roll_plain(sides)"
    ),
    "odds needs a higher role": lambda new: method(new, "odds").update({"x-who": "gm"}),
    "undo.seq is now required": lambda new: method(new, "undo")["params"][0].update(required=True),
    "log.get.before is gone": lambda new: method(new, "log.get")["params"].pop(0),
    "log.get.limit has a tighter maximum": lambda new: method(new, "log.get")["params"][3][
        "schema"
    ].update(maximum=9),
    "log.get.limit has another default": lambda new: method(new, "log.get")["params"][3][
        "schema"
    ].update(default=9),
    "key.create.role has lost viewer": lambda new: method(new, "key.create")["params"][0]["schema"][
        "enum"
    ].pop(),
    "event.steps is gone": lambda new: shape(new, "Event")["properties"].pop("steps"),
    "event.seq has another type": lambda new: shape(new, "Event")["properties"]["seq"].update(
        type="string"
    ),
    "event.rolls[].total is no longer certain": lambda new: shape(new, "Roll")["required"].remove(
        "total"
    ),
    "d6.attack: damage is gone": lambda new: method(new, "d6.attack")["x-games"]["d6"][
        "rolls"
    ].remove("damage"),
}


@pytest.mark.parametrize("expected", BREAKS)
def test_a_breaking_change_is_caught(present, expected):
    changed = copy.deepcopy(present)
    BREAKS[expected](changed)
    assert expected in list(contract.Comparison(present, changed).breaks())


def test_additions_break_nothing(present):
    changed = copy.deepcopy(present)
    shape(changed, "Event")["properties"]["mood"] = {"type": "string"}
    method(changed, "undo")["params"].append({"name": "times", "required": False, "schema": {}})
    assert list(contract.Comparison(present, changed).breaks()) == []


def test_the_server_serves_the_description_and_every_reference_in_it_resolves(server, present):
    served = json.loads(server.get("/openrpc.json"))
    assert contract.without_prose(served) == present["openrpc"]
    targets = {part.partition('"')[0] for part in json.dumps(served).split('"$ref": "')[1:]}
    assert targets <= {f"#/components/schemas/{name}" for name in served["components"]["schemas"]}


def test_no_schema_is_named_after_a_module(present):
    schemas = present["openrpc"]["components"]["schemas"]
    assert [name for name in schemas if "_" in name] == []
    assert {"D6AttackParams", "SagaAttackParams", "FfgAttackParams"} <= schemas.keys()


@pytest.mark.parametrize("release", sorted(contract.RELEASES.glob("contract-*.json")))
def test_a_releases_example_of_a_method_still_plays(release):
    [(_, _, code)] = json.loads(release.read_bytes())["examples"]["architecture.md"]
    example = {}
    exec(code, example)

    class Lucky(type(GAMES["d6"])):
        own_methods = example["method"]

    table = resolve(Lucky().new_table(), "combatant.put", {"id": "Ash", "sheet": {}}).table
    report = resolve(table, "mygame.luck", {"actor": "Ash", "faces": {"luck": [4]}}).report
    assert (report["summary"], report["outcome"]) == ("Ash is in luck", {"lucky": True})
    assert report["steps"] == [{"rule": "luck", "text": "Luck holds on 4 or more"}]


def test_a_refusal_has_the_attributes_that_the_docs_name():
    refusal = Refusal("not_allowed", "Too far.", "range")
    assert (refusal.kind, refusal.rule, str(refusal)) == ("not_allowed", "range", "Too far.")


def test_the_reference_page_is_up_to_date():
    assert reference.PAGE.read_text("utf-8") == reference.render(), "Run `make reference`."
