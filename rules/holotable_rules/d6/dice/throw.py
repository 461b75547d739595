"""A named roll in a request, to which Character Points can still be added."""

from dataclasses import replace

from ...dice.rolls import Die
from ...engine.choices import Choice, Prospects, Question
from ...features import gathering, paying, triggers
from ...names import counted
from ...results import Step, tone_of
from .. import points
from ..points import allowance
from ..registry import D6Play, Someone
from .codes import written
from .pool import Pool
from .toss import SIDES, explode, face_sum, first_toss, one_die, points_reach, remove_highest

_ON_A_ONE = {
    "complication": "Add it, with a complication",
    "add": "Add it, and no more",
    "remove": "Remove it and the highest die",
}
_WORTH_ASKING = 0.01
"""Nobody is asked for points that have less chance than this of doing any good."""
WILD_ONE = Choice("wild_one", "What a 1 on the Wild Die does.", tuple(_ON_A_ONE), by="gm")


def wild_one(play: D6Play, pool: Pool) -> str:
    if play.rules.wild_one != "ask":
        return play.rules.wild_one
    whose = f"{pool.roller.name}'s {pool.label}" if pool.roller else pool.label
    text = f"The Wild Die shows 1 on {whose}. What happens?"
    return play.choose(Question(WILD_ONE, None, text, _ON_A_ONE, "complication"))


def describe(play: D6Play, pool: Pool, roll: str | None) -> list[Step]:
    """Put a pool's reasons among the steps."""
    steps: list[Step] = []
    for rule, text, dice, pips in pool.reasons:
        step: Step = {"rule": rule, "text": text}
        if roll:
            step["roll"] = roll
        if dice:
            step["dice"] = dice
        if pips:
            step["amount"] = pips
        steps.append(step)
    play.steps += steps
    return steps


class Throw:
    """Starts at the first toss. `finish` resolves the Wild Die; `throw` does both."""

    def __init__(self, play: D6Play, name: str, pool: Pool) -> None:
        pool.close(capped=play.rules.five_dice_cap)
        self.pool = pool
        self.total = 0
        self.bought = 0
        self._play = play
        self._hand = play.hand(name, pool.roller)
        self._steps = describe(play, pool, None if pool.is_value else self._hand.name)
        self._dice = first_toss(pool, self._hand.draw_many)
        self._complication = False
        self._halving: Step | None = None
        self._name = name
        self._needed: int | None = None
        self._hit: bool | None = None
        self.wild = self._dice[-1]["face"] if self._dice else 0

    def finish(self, *, exploding: bool = True) -> "Throw":
        if self.wild == SIDES and exploding:
            explode(self._dice, self._hand.draw_many)
        first = self._dice[:]
        self._add_point_dice(self.pool.points)
        if self.wild == 1:
            self.show()
            self._resolve_one(first)
        self.show()
        if self.pool.scene or (self._complication and self._name == "check"):
            self._play.later.append(self._follow)
        return self

    def settle(self, *, hit: bool) -> None:
        """Tell the triggers how an attack has turned out."""
        self._hit = hit

    def improve(
        self,
        choice: Choice[int],
        needed: int,
        spender: Someone | None = None,
        limit: int | None = None,
        helps_from: int | None = None,
    ) -> int:
        """Offer Character Points to a roll that falls short, and return how many were spent.

        `helps_from` is the lowest total that would do any good, if that is below `needed`.
        """
        who = spender or self.pool.roller
        self._needed = needed
        if self.total < needed and not spender:
            self._roll_again(needed)
        if who is None or self.total >= needed:
            return 0
        room = self.pool.point_limit - self.bought if limit is None else limit
        if (most := min(room, points.available(self._play, who))) < 1:
            return 0
        # "Up to 5" given ahead still spends the two points that are left.
        if (allowed := allowance(self._play, choice, who)) is None:
            allowed = self._ask_for_points(choice, who, needed, most, helps_from or needed)
        spent = 0
        while spent < min(allowed, most) and self.total < needed:
            spent += 1
            points.spend(self._play, who, 1, self.pool.credit)
            self._add_point_dice(1, who)
            self.show()
        return spent

    def show(self) -> None:
        """Work out the total, and list the roll as it stands."""
        pool, faces = self.pool, face_sum(self._dice)
        self.total = pool.total(faces)
        if pool.is_value and not self._dice:
            return
        if pool.halved:
            self._note_halving(self.total - faces - pool.pips)
        code = written(pool.dice + self.bought, pool.pips)
        self._play.record(
            self._hand, pool.roller, code, self._dice, self.total, complication=self._complication
        )

    def _roll_again(self, needed: int) -> None:
        scene = self.pool.scene
        if not scene or self.bought > self.pool.points or not gathering.has_any(scene, "rolled"):
            return
        lead = f"{scene.who.name}: {self.pool.label} stands at {self.total}, and needs {needed}."
        scene = paying.offer(
            scene.knowing(wild_die=self.wild), "rolled", lambda: lead, only_one=True
        )
        if keeps := gathering.words_in(gathering.counting(scene, "rolled"), "reroll"):
            again = throw(self._play, self._name, replace(self.pool, scene=None))
            if "second" in keeps or again.total > self.total:
                vars(self).update(vars(again), pool=self.pool, _needed=needed)
            self._play.step("reroll", f"{scene.who.name} rolls again, and keeps {self.total}")

    def _follow(self) -> None:
        """Once the blow is over: the roller's triggers, and the GM's own table of complications."""
        play, scene, theirs = self._play, self.pool.scene, self.pool.theirs
        if self._complication and (table := play.book.replacing("complications")):
            total, row = triggers.roll_on(play, None, table)
            told = (
                triggers.apply_row(scene, scene.who, row) if scene else triggers.row_in_words(row)
            )
            play.notice("wild_one", f"Complication, {total} on {table.name}: {told}")
        if not scene:
            return
        reaches = None if self._needed is None else self.total >= self._needed
        success = reaches if self._hit is None else self._hit
        lead = lambda: f"{scene.who.name} rolls {self.total}."  # noqa: E731
        if scene.weapon:
            result = ("hit", "success") if success else ("miss", "failure")
            triggers.after_attack(scene, theirs, lead, wild_die=self.wild, result=result)
        elif gathering.has_any(scene, "after_check"):
            triggers.fire(
                scene.knowing(wild_die=self.wild, result=(tone_of(success),)), "after_check", lead
            )

    def _ask_for_points(
        self, choice: Choice[int], who: Someone, needed: int, most: int, goal: int
    ) -> int:
        pool = self.pool
        short = goal * (2 if pool.halved else 1) - face_sum(self._dice) - pool.pips
        chances = {count: points_reach(count, short) for count in range(1, most + 1)}
        if chances[most] < _WORTH_ASKING:
            return 0
        lesser = f" ({goal} for a lesser effect)" * (goal != needed)
        text = (
            f"{who.name}: {pool.label} stands at {self.total}, and needs {needed}{lesser}. Spend "
            "Character Points? They are rolled one at a time, and only while the roll falls short."
        )
        options = {0: "No", 1: "1 point"} | {n: f"Up to {n}" for n in range(2, most + 1)}
        prospects = Prospects(f"to reach {goal}", chances)
        return self._play.choose(Question(choice, who, text, options, 0, None, lambda: prospects))

    def _resolve_one(self, first: list[Die]) -> None:
        ruling = wild_one(self._play, self.pool)
        if ruling == "complication":
            self._complication = True
            self._note("wild_one", "The Wild Die shows 1: a complication")
        elif ruling == "remove":
            remove_highest(first)
            self._note("wild_one", "The Wild Die shows 1: it and the highest die are removed")

    def _add_point_dice(self, count: int, spender: Someone | None = None) -> None:
        if not count:
            return
        for _ in range(count):
            self._dice.append(one_die("character_point", self._hand.draw_many))
            explode(self._dice, self._hand.draw_many)
        self.bought += count
        for step in self._steps:
            step["roll"] = self._hand.name
        whose = f" from {spender.name}" if spender and spender is not self.pool.roller else ""
        text = f"{counted(count, 'Character Point')}{whose}: +{count}D"
        self._note("character_points", text)["dice"] = count

    def _note_halving(self, amount: int) -> None:
        self._halving = self._halving or self._note("halved", "Barely able: the total is halved")
        self._halving["amount"] = amount

    def _note(self, rule: str, text: str) -> Step:
        self._play.step(rule, text, roll=self._hand.name)
        return self._play.steps[-1]


def throw(play: D6Play, name: str, pool: Pool) -> Throw:
    return Throw(play, name, pool).finish()


def roll_table(play: D6Play, name: str, dice: int, why: str, who: Someone | None = None) -> int:
    """Roll dice with no Wild Die among them, as for cover, a duration or a table."""
    total = play.roll_plain(name, dice, SIDES, who)
    unique = next(reversed(play.rolls))
    play.rolls[unique]["pool"] = f"{dice}D"
    play.step(name.partition(".")[0], f"{why}: {dice}D", roll=unique, dice=dice)
    return total
