"""What features cost an attack: beside the rules as they were without them, and with 30 each."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from tests.bench.harness import Row, alternate
from tests.bench.history import ROOT, source_at
from tests.support.casts import cast_of

WITHOUT_FEATURES = "efc1717"
SHOTS = {
    "d6": ("kira", "thug", {"weapon": "pistol", "meters": 20}),
    "saga": ("rook", "guard", {"weapon": "pistol", "meters": 12}),
    "ffg": ("vex", "rival", {"range": "short"}),
}
# A veteran's mix: some count in every shot, some are tested and do not, and some are idle.
THIRTY = {
    "d6": """Control Pain; Concentration; Enhance Attribute; Resist Stun; Remain Conscious;
        Reduce Injury; Absorb Energy; Accelerate Healing; Telekinesis; Injure/Kill; Affect Mind;
        Telekinetic Kill; Force Lightning; Magnify Senses; Combat Sense; Danger Sense;
        Life Detection; Life Sense; Hibernation Trance; Sight: +1 to blaster; Nose: +2D to search;
        Fins: +1D to swimming; Claws: +2D to climbing/jumping; Hardy: +2 to stamina, survival;
        Cloak: +1D to sneak (in the dark); Scope: +1D to blaster (when braced); Quick: +1 to dodge;
        Scholar: +1D to cultures; Tinker: +1D to droid repair; Voice: +2 to persuasion""",
    "saga": """Point-Blank Shot; Precise Shot; Far Shot; Careful Shot; Deadeye; Rapid Shot; Dodge;
        Mobility; Power Attack; Cleave; Cunning Attack; Quick Draw; Weapon Focus (Pistols);
        Weapon Proficiency (Pistols); Weapon Proficiency (Rifles); Skill Focus (Stealth); Toughness;
        Force Sensitivity; Force Training; Sneak Attack +2d6; Dastardly Strike; Evasion; Knack;
        Devastating Attack (Pistols); Acute Senses; Born Leader; Battle Strike; Move Object; Rebuke;
        Negate Energy""",
    "ffg": """Adversary 1; Durable 1; Parry 2; Reflect 2; Improved Reflect; Dodge 2; Side Step 1;
        Nobody's Fool 1; Resolve 1; Point Blank 2; Feral Strength 1; Soft Spot; Lethal Blows 2;
        Knockdown; Quick Strike 1; Quick Draw; Rapid Reaction 1; Second Wind 1; Surgeon 1; Grit 2;
        Toughened 2; Stalker 1; Street Smarts 1; Gearhead 1; Skilled Jockey 1; Command 1; Move;
        Sense; Enhance; Natural Charmer""",
}


def timer(stack, rules):
    process = subprocess.Popen(
        [sys.executable, Path(__file__).with_name("attack_timer.py")],
        env=os.environ | {"PYTHONPATH": str(rules)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    return stack.enter_context(process)


def measure(process, game, features=()):
    attacker, target, shot = SHOTS[game]
    cast = {key: cast_of(game)[key] for key in (attacker, target)}
    for one in cast.values():
        one["sheet"] |= {"features": features}
    line = json.dumps([game, cast, {"attacker": attacker, "target": target, **shot}])

    async def seconds():
        print(line, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return seconds


def row(work, ours, baseline, about, most):
    figures = (f"{ours * 1e6:.0f} µs", f"{baseline * 1e6:.0f} µs: {about}")
    ratio = ours / baseline
    return Row(work, *figures, f"{ratio:.2f} times", f"{most} or less", ratio <= most)


async def features():
    with ExitStack() as stack:
        earlier = stack.enter_context(source_at(WITHOUT_FEATURES))
        old, new = timer(stack, earlier / "rules"), timer(stack, ROOT / "rules")
        for game, listed in THIRTY.items():
            names = [" ".join(name.split()) for name in listed.split(";")]
            assert len(set(names)) == 30
            before, bare, laden = await alternate(
                measure(old, game), measure(new, game), measure(new, game, names)
            )
            work = f"One `{game}` attack in the library"
            yield row(work, bare, before, "the rules before they had features", 1.1)
            yield row("The same, with 30 features on each side", laden, bare, "with none", 1.5)
