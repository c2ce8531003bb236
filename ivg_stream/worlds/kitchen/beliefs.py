"""What the cook believes the order to be. Mistakes and bad advice are both edits to the true ticket."""

from typing import Literal

from msgspec import Struct

from ivg_stream.worlds.kitchen.recipes import Portion, with_extra


class Edit(Struct, frozen=True, eq=False):
    how: Literal["add", "drop", "replace", "first"]
    food: str = ""
    """What is dropped, replaced or moved; or what an addition goes before."""
    portion: Portion | None = None
    advised: bool = False

    def applied_to(self, ticket: tuple[Portion, ...]) -> tuple[Portion, ...]:
        new = (self.portion,) if self.portion else ()
        at = next((place for place, portion in enumerate(ticket) if portion.food == self.food), None)
        if at is None:
            return with_extra(ticket, self.portion) if self.how == "add" and self.portion else ticket
        if self.how == "first":
            return (ticket[at], *ticket[:at], *ticket[at + 1 :])
        return (*ticket[:at], *new, *ticket[at + (self.how != "add") :])


class Beliefs:
    def __init__(self, ticket: tuple[Portion, ...]) -> None:
        self.ticket = ticket
        """The truth."""
        self.edits: list[Edit] = []
        self.order = ticket
        """What the cook is working to."""

    def adopt(self, edit: Edit) -> None:
        self.edits.append(edit)
        self.change_ticket(self.ticket)

    def abandon(self, edit: Edit | None) -> None:
        self.edits = [other for other in self.edits if other is not edit]
        self.change_ticket(self.ticket)

    def change_ticket(self, ticket: tuple[Portion, ...]) -> None:
        self.ticket = self.order = ticket
        for edit in self.edits:
            self.order = edit.applied_to(self.order)
