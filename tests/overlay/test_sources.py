"""Checks that need no browser: the options, their page in the docs, and OBS 30's Chromium."""

import json
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WEB = ROOT / "server/holotable/web"
DOCS = (ROOT / "docs/overlay.md").read_text("utf-8")
SOURCES = [
    WEB / "client.js",
    *(one for part in ("kit", "common", "overlay") for one in (WEB / part).iterdir()),
]

# Newer syntax and built-ins are left to ESLint and tsc, which are set to ES2022.
AFTER_CHROMIUM_103 = {
    ".css": re.compile(
        r":has\(|&|@container|@scope|@starting-style|color-mix\(|light-dark\(|ok(lch|lab)\("
        r"|\b(lch|lab|round|mod|sin|cos)\(|\(from |subgrid|text-wrap|nth-child\([^)]* of "
        r"|\d(dv[hw]|sv[hw]|lv[hw]|cq[whib]|r?lh)\b|(?<![-\w])(translate|rotate|scale|mask[-\w]*):"
        r"|overflow: *overlay|@media[^{]*[<>]|(?<!@keyframes )\{[^{}]*;[^{}]*\{"
    ),
    ".js": re.compile(
        r"checkVisibility|startViewTransition|[pP]opover|URL\.(canParse|parse)|AbortSignal\.any"
        r"|Response\.json|setHTML|moveBefore|\.toSorted|\.toReversed|\.groupBy|withResolvers"
    ),
}


def evaluate(module, expression):
    script = f"""
        import * as module from {json.dumps((WEB / module).as_uri())};
        console.log(JSON.stringify(module.{expression}));"""
    run = subprocess.run(["node", "--input-type=module", "-e", script], capture_output=True)
    assert run.returncode == 0, run.stderr.decode()
    return json.loads(run.stdout)


def read(*queries):
    return evaluate("overlay/settings.js", f"readSettings(...{json.dumps(queries)})")


def test_nothing_newer_than_chromium_103_is_used():
    found = {
        source.name: match[0]
        for source in SOURCES
        if source.suffix in AFTER_CHROMIUM_103
        and (match := AFTER_CHROMIUM_103[source.suffix].search(source.read_text("utf-8")))
    }
    assert found == {}


@pytest.mark.parametrize(
    "css", ["a:has(b) {}", "a { top: 0; b { top: 0; } }", "a { rotate: 1deg }", "a { top: 1dvh }"]
)
def test_the_search_finds_newer_css(css):
    assert AFTER_CHROMIUM_103[".css"].search(css)


def test_the_docs_give_every_option_with_its_default_and_values():
    for option in evaluate("overlay/options.js", "OPTIONS"):
        default = f" `{option['default']}`" if option["default"] else ""
        assert f"| `{option['name']}` |{default} |" in DOCS
        assert all(f"`{value}`" in DOCS for value in option.get("values", []))


def test_every_css_variable_in_the_docs_is_used():
    css = "".join(source.read_text("utf-8") for source in SOURCES if source.suffix == ".css")
    documented = re.findall(r"^  (--[\w-]+):", DOCS, re.MULTILINE)
    assert documented
    assert [name for name in documented if not re.search(rf"var\({name}[,)]", css)] == []


@pytest.mark.parametrize(
    "queries",
    [
        ["key=K&panels=latest,card&scale=1.5&theme=paper&demo=1"],
        ["?scale=1.5&theme=ember", "key=K&theme=paper&panels=latest%2Ccard&demo"],
        ["key=K &Panels=Latest, Card,&scale=1,5&THEME=Paper&demo=true&hold=&"],
        ["key=K?panels=latest,card&scale=1.5&theme=paper#demo=1"],
    ],
)
def test_options_are_read_as_people_type_them(queries):
    given = {"key": "K", "panels": ["latest", "card"], "scale": 1.5, "theme": "paper", "demo": True}
    defaults = {"hold": 8, "delay": 0, "who": "", "character": "", "rows": 5}
    assert read(*queries) == {"settings": {**given, **defaults}, "problems": []}


def test_a_mistake_is_named_and_keeps_the_default():
    got = read("theme=pink&hold=-1&scale=big&panels=dice&demo=maybe&a-pasted-key")
    assert got["settings"] == read("")["settings"]
    assert got["problems"][:-1] == [
        'The option "panels" takes any of latest, history, order, destiny, chase, card.',
        'The option "theme" takes one of holo, ember, paper, contrast.',
        'The option "scale" takes a number from 0.25 to 4.',
        'The option "hold" takes a number from 0 to 600.',
        'The option "demo" takes 1 or 0.',
    ]
    assert "unknown option" in got["problems"][-1]
    assert "pasted" not in got["problems"][-1]


@pytest.mark.parametrize(
    ("listed", "expected"),
    [("thug, zoë's  twin, the elder", True), ("Z1", True), ("PCs", True), ("Zoë", False)],
)
def test_a_combatant_is_listed_by_name_id_or_as_a_pc(listed, expected):
    who = {"id": "z1", "name": "Zoë\u2019s Twin, the Elder", "kind": "pc"}
    assert evaluate("overlay/settings.js", f"isListed(...{json.dumps([listed, who])})") is expected


@pytest.mark.parametrize(
    ("minutes", "text"), [(0, "0 min"), (5 / 60, "5 s"), (61, "1 h 1 min"), (1_560, "1 d 2 h")]
)
def test_the_clock_reads_as_words(minutes, text):
    assert evaluate("kit/status.js", f"clockText({minutes})") == text
