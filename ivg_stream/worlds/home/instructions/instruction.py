"""An instruction's parts: its object, the places that it names, and what the user would assume."""

from collections.abc import Collection

from msgspec.structs import replace

from ivg_stream.worlds.engine.catalogue import Affordance
from ivg_stream.worlds.home.references import CannotFollow, Referents
from ivg_stream.worlds.language import Intent, Mention
from ivg_stream.worlds.protocol import Command

ONTO = ("in", "on", "to")
IT = Mention(words="it", pronoun=True)
_WAYS = frozenset((
    "forward", "forwards", "backward", "backwards", "straight", "ahead", "left", "right", "slightly", "turn", "way",
))  # fmt: skip
_PARTS = frozenset(
    ("label", "tag", "lid", "edge", "handle", "switch", "knob", "button", "screen", "drawer", "door")
)


def _own(mention: Mention) -> tuple[str, ...]:
    return tuple(each for each in mention.qualities if " " not in each)


class Instruction:
    """`usual` are the steps that the user would think of by themselves. They fill in what is left unsaid."""

    def __init__(
        self, intent: Intent, referents: Referents, usual: Collection[Command], lost: Collection[str]
    ) -> None:
        self.intent, self.referents, self.usual, self.lost = intent, referents, usual, lost
        self.house, self.scene = referents.house, referents.house.scene
        mentions = [each for each in intent.mentions if each.name or not _WAYS & set(each.words.split()[-1:])]
        self.room = next((each.name for each in mentions if each.name in self.house.rooms), "")
        self.things = [each for each in mentions if each.name not in self.house.rooms]
        head = self.things[0].words.rpartition(" ")[2] if self.things else ""
        if len(self.things) > 1 and (head in _PARTS or self._is_poured_from(*self.things[:2])):
            # `The lid of the box` is the box, and `the milk from the carton` is the carton.
            self.things[:2] = [replace(self.things[1], relation=self.things[0].relation)]
        elif head in ("label", "tag", "lid"):
            self.things[0] = IT
        self.things = [each for at, each in enumerate(self.things) if not (at and self._only_locates(at))]
        self.object = next((each for each in self.things if not each.relation), None)
        # `the carton of milk`, `the parcel for Anna`
        links = ("with", "for", "to") if intent.verb == "take" else ("with", "for")
        described = [each for each in self.things if each.relation in links and each.qualities]
        self.hint = " ".join(word for each in described if not each.pronoun for word in each.qualities)

    def _is_poured_from(self, contents: Mention, holder: Mention) -> bool:
        if contents.name or contents.pronoun or holder.relation != "from":
            return False
        return any(
            self.scene[each.id].kind.pours for each in self.referents.all(replace(holder, relation=""))
        )

    def _only_locates(self, at: int) -> bool:
        """Whether `on the shelf` or `in the red jar` says where the thing before it is, and not where it goes."""
        mention = self.things[at]
        before = next(each for each in self.things if each.words == self.things[at - 1].words)
        if mention.relation not in ("in", "on") or not (
            before.relation or self.intent.verb in ("", "use", "add")
        ):
            return False
        things = self.referents.all(replace(before, relation="", qualities=_own(before)))
        places = {each.id for each in self.referents.all(replace(mention, relation=""))}
        return self.intent.act == "do" and any(
            {each.id, each.where} & places for each in things if not each.held
        )

    def reworded(self, intent: Intent) -> "Instruction":
        return Instruction(intent, self.referents, self.usual, self.lost)

    def one(self, mention: Mention | None, needs: Affordance | None = None) -> str:
        """The id of the thing that is meant, which with no mention is `it`."""
        suits = (lambda thing: needs in thing.kind.can) if needs else None
        mention = replace(mention or IT, relation="")
        return self.referents.one(mention, suits, "" if mention.words in ("it", "them") else self.hint)

    def destination(self) -> Mention | None:
        """The last place named, unless it only says where another is."""
        places = [each for each in self.things if each.relation in (*ONTO, "near")]
        if any(each.relation in ONTO for each in places):  # `on the bench, next to the red one`
            places = [each for each in places if not (each.relation == "near" and each.pronoun)]
        if not places and not self.hint:
            places = [each for each in self.things if each.relation == "with"]
        described = {quality for each in places for quality in each.qualities}
        places = [each for each in places if f"{each.relation} {each.name}" not in described] or places
        return next((each for each in places if each.relation == "to"), places[-1] if places else None)

    def usual_step(self, verb: str, target: str = "", to: str = "", *, question: str) -> Command:
        """The one step that the user could have in mind. Where there are several, they ask."""
        fitting = {
            step
            for step in self.usual
            if step.verb.startswith(verb) and target in ("", step.target) and to in ("", step.to)
        }
        if not fitting and verb == "put" and target:  # `The red leg goes on now.`
            return self.usual_step("", target, to, question=question)
        if len(fitting) != 1:
            raise CannotFollow(question, True)
        return fitting.pop()
