"""Results and odds, laid out for a terminal."""

from collections.abc import Mapping
from typing import Any

from holotable_rules.model import Json

from ..log.export import roll_text
from .output import say

_TONES = {"success": "bold green", "failure": "bold red", "neutral": "bold"}
_BAR_WIDTH = 40
_RAREST_SHOWN = 0.001


def say_result(event: Mapping[str, Any]) -> None:
    number = f"#{event['seq']} " if "seq" in event else ""
    summary = event.get("summary", "Only the GM sees this result.")
    say(
        number + summary + (" (undone)" if event.get("undone") else ""),
        _TONES[event.get("tone", "neutral")],
    )
    for name, roll in event.get("rolls", {}).items():
        say(f"  {roll_text(name, roll)}")
    for step in event.get("steps", ()):
        say(f"  - {step['text']}", "dim")
    for change in event.get("changes", ()):
        if line := _change_text(change):
            say(f"  > {line}", "cyan")
    for prompt in event.get("prompts", ()):
        say(f"  ? {prompt['text']}", "yellow")
        for value, label in zip(prompt["options"], prompt["labels"], strict=True):
            say(f"      {label}: holotable call prompt.answer prompt={prompt['id']} value={value}")
    for offer in event.get("offers", ()):
        say(f"  + {offer['label']} ({offer['method']})", "yellow")


def _change_text(change: Json) -> str | None:
    who = change.get("combatant")
    match change["type"]:
        case "status":
            status = change["status"]
            tags = (
                tag["text"] for tag in status["tags"] if tag.get("condition") != status["health"]
            )
            return f"{who}: {', '.join([status['health'], *tags])}"
        case "move":
            return f"{who} moves {change['meters']:g} m"
        case "unmove":
            return f"{who} moves back"
    return None


def say_odds(odds: Json) -> None:
    _bars({name.replace("_", " "): chance for name, chance in odds["chances"].items()}, 1)
    for name, totals in list(odds["totals"].items())[:1]:
        chances = dict(enumerate(totals["chances"], totals["first"]))
        needed = f" (needs {odds['difficulty']})" if "difficulty" in odds else ""
        say(f"\nTotal of the {name} roll{needed}", "bold")
        tallest = max(chances.values())
        shown = [
            total for total, chance in chances.items() if chance >= min(_RAREST_SHOWN, tallest)
        ]
        _bars({str(total): chances[total] for total in range(shown[0], shown[-1] + 1)}, tallest)


def _bars(chances: Mapping[str, float], full: float) -> None:
    width = max(map(len, chances), default=0)
    for label, chance in chances.items():
        say(f"{label:>{width}} {chance:7.2%} {'█' * round(chance / full * _BAR_WIDTH)}".rstrip())
