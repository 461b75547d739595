"""The combatants of one request, as its caller may name them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Generic, cast

from ..errors import Refusal
from ..names import ids_meant, suggestion
from .participant import Anyone, Participant, WhoT
from .status import Combatant


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking: the GM, or a player with their combatants."""

    combatants: frozenset[str] | None = None

    @property
    def is_gm(self) -> bool:
        return self.combatants is None

    def controls(self, combatant_id: str | None) -> bool:
        return self.combatants is None or combatant_id in self.combatants

    def reads_sheet(self, combatant_id: str, kind: str) -> bool:
        return kind == "pc" or self.controls(combatant_id)


GM = Caller()


class Roster(Generic[WhoT]):
    def __init__(self, combatants: Mapping[str, Combatant], caller: Caller) -> None:
        self.caller = caller
        self.masked: Collection[str] = ()
        """Those who go unnamed in the result's text."""
        self.meant: dict[str, str] = {}
        """The id that each typed name stood for, so that a waiting request outlasts a rename."""
        self.participants: dict[str, WhoT] = {}
        """Those whom the request has touched so far."""
        self._combatants = combatants

    def combatant(self, typed: str) -> WhoT:
        """The combatant that a request names, by id or by a name that only one has."""
        known = self._combatants.get(self.meant.get(typed, typed))
        if known is None and typed in self.meant:
            raise Refusal("not_found", f'"{typed}" has left the table.')
        if known is None or not self._can_see(known):
            known = self._by_name(typed)
            self.meant[typed] = known.id
        who = self._participant(known)
        who.named = True
        return who

    def find(self, combatant_id: str | None) -> WhoT | None:
        """A combatant that the state refers to, hidden or not."""
        known = self._combatants.get(combatant_id or "")
        return self._participant(known) if known else None

    def everyone(self) -> list[WhoT]:
        return [self._participant(known) for known in self._combatants.values()]

    def sees(self, who: Anyone) -> bool:
        """Whether the caller knows that this combatant is there."""
        return self._can_see(who.original)

    def put(self, combatant: Combatant) -> WhoT:
        self._combatants = {**self._combatants, combatant.id: combatant}
        self.participants.pop(combatant.id, None)
        return self._participant(combatant)

    def remove(self, who: Anyone) -> None:
        self._combatants = {key: one for key, one in self._combatants.items() if key != who.id}

    def remove_unseen(self) -> None:
        """For a query, none of which may rest on someone hidden, such as the pilot of a ship."""
        self._combatants = {key: one for key, one in self._combatants.items() if self._can_see(one)}

    def _participant(self, combatant: Combatant) -> WhoT:
        who = self.participants.get(combatant.id)
        if who is None:
            made: Anyone = Participant(combatant, masked=combatant.id in self.masked)
            who = self.participants[combatant.id] = cast(WhoT, made)
        return who

    def _can_see(self, combatant: Combatant) -> bool:
        return not combatant.hidden or self.caller.controls(combatant.id)

    def _by_name(self, typed: str) -> Combatant:
        names = {key: one.name for key, one in self._combatants.items() if self._can_see(one)}
        matches = ids_meant(typed, names)
        if len(matches) == 1:
            return self._combatants[matches[0]]
        if matches:
            ids = ", ".join(matches[:10])
            raise Refusal("invalid_params", f'"{typed}" could be any of: {ids}. Choose one.')
        hint = suggestion(typed, names.values())
        raise Refusal("not_found", f'There is no combatant "{typed}" at this table.{hint}')


AnyRoster = Roster[Anyone]
