"""What one reply has said so far, and the content of a clause in that light."""

from collections.abc import Sequence

from msgspec.structs import replace

from ivg_stream.users.hearing import english, problems
from ivg_stream.users.hearing.measures import find_amount, find_direction, find_pointing, find_value
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import (
    attach_modifiers,
    context_of,
    find_mentions,
    find_states,
    find_verb,
)
from ivg_stream.users.hearing.tokens import Tokens
from ivg_stream.users.hearing.vocabulary import Vocabulary
from ivg_stream.worlds.language import Intent, Mention

_CLEFT = Pattern("it is not? $det? <A>? <T>")
_RELATIVE = Pattern(
    "(<T>|one) (?P<it>(that|which) (is|are) (sitting|lying|standing)?) (on|in|by|next|near|under)"
)
_HANDS_OFF = Pattern("""
    (let|leave|wait|give|keep|drop|return|toss|ditch|throw|move|get rid)
    | (put|set) _{0,3} (back|down|away|aside)
""")
_DONE_TO_A_PLACE = ("close", "turn_on")


class Discourse:
    def __init__(self, vocabulary: Vocabulary, text: str) -> None:
        self.vocabulary = vocabulary
        self.text = text
        self.gave_reason = False
        self.last = Intent("unclear")
        self.last_words: Tokens = ()
        self.topic: Mention | None = None
        self.rejected = False
        """The topic was called wrong, or the user was told to leave it."""
        self.alarmed = False
        self.correcting = False
        self.aside = False
        self.ordering = False
        """The clause opens with `next` or the like."""
        self.continuing = False
        """It adds a step to an instruction, as `then the blue one` does."""
        self.instructed = False
        self.planning = False
        """The clause tells what will be done later."""
        self.heading: Intent | None = None
        self.person = False
        self.praised = False

    def content(
        self, tokens: Tokens, verb_at: int | None = None, command: bool = False, also: Sequence[str] = ()
    ) -> Intent:
        """Everything but the act."""
        if not tokens:
            return Intent("inform")
        if command and (relative := _RELATIVE.find(tokens)):  # `the book that is on the desk`
            tokens = [*tokens[: relative.start], *tokens[relative.stop :]]
        vocabulary = self.vocabulary
        context = context_of(tokens[1:] if verb_at == 0 else tokens, vocabulary).union(also)
        if self.topic and any(token.word in ("it", "them", "they") for token in tokens):
            context.add(self.topic.name)
        verb, used = ("", set()) if verb_at is None else find_verb(tokens, verb_at, vocabulary, context)
        if verb_at is not None and not verb and tokens[verb_at].has("T"):
            used = set()  # `pan off the heat`
        lemma = "" if verb_at is None else vocabulary.lemmas.get(tokens[verb_at].word, "")
        value, valued = find_value(tokens, self.text) if command else ("", frozenset())
        if any(tokens[at].has("T") for at in valued) and lemma not in ("type", "write", "input", "search"):
            value, valued = "", frozenset()
        states = find_states(tokens, vocabulary, context, used if command else frozenset())
        if command:
            states = [state for state in states if state.attributive or verb_at is None]
        context.update((verb, lemma), (state.name for state in states))
        amount = find_amount(tokens)
        mentions = find_mentions(tokens, vocabulary, context, used | valued | amount.places)
        mentions = attach_modifiers(mentions, lemma in english.PLACING or not command, vocabulary.places)
        if (
            (senses := vocabulary.things.get((lemma,)))
            and senses[0].name == lemma
            and verb in ("add", "work")
        ):
            mentions.append(Mention(lemma, lemma, "with"))  # `salt the fries`
        moving = not any(mention.side for mention in mentions) and (
            lemma in english.MOVING or verb_at is None
        )
        return Intent(
            "inform",
            verb,
            tuple(mentions),
            states=tuple(dict.fromkeys(state.name for state in states if not state.negated)),
            denied=tuple(dict.fromkeys(state.name for state in states if state.negated)),
            direction=find_direction(tokens)
            if moving
            and (command or not mentions)
            and not (verb_at is not None and len(used) > 1 and mentions)
            else find_pointing(tokens),
            amount=amount.amount,
            unit=amount.unit,
            value=value,
        )

    def verb_place(self, tokens: Tokens) -> int | None:
        """Where a statement or question names an action."""
        for at, token in enumerate(tokens):
            if token.has("VGDS") and self.vocabulary.lemmas.get(token.word) in self.vocabulary.verbs:
                before = tokens[at - 1].word if at else ""
                if (
                    token.word
                    in ("looks", "look", "going", "got", "left", "getting", "starting", "have", "has", "had")
                    or before in english.DETERMINERS
                ):
                    continue
                if (
                    not token.has("TA")
                    or before in ("you", "to")
                    or (not token.has("T") and problems.PERSON.starts(tokens))
                ):
                    return at
        return None

    def named_verb(self, *words: str) -> str:
        senses = self.vocabulary.verbs.get(words[0], ())
        return next((sense.name for sense in senses if sense.words == words and not sense.context), "")

    def _just_filled(self) -> Mention | None:
        """After `put the bowl in the oven`, the `it` that is shut or switched on is the oven."""
        places = (each for each in self.last.mentions if each.name and each.relation == "in")
        puts = self.last.act == "do" and self.last.verb in ("put", "add", "pour")
        return next((each for each in places if puts and each.name not in self.vocabulary.places), None)

    def remember(self, intent: Intent, body: Tokens) -> Intent:
        """Name the pronouns that point back, and note what later ones may point to."""
        mentions = list(intent.mentions)
        # After `that's sugar`, `put it down` is about what is in the hand, and is no request for sugar.
        leaves_it = (
            intent.act == "do"
            and self.rejected
            and (self.last.act == "avoid" or intent.verb != (self.named_verb("discard") or None))
            and (
                self.last.verb in ("", intent.verb)
                or self.last.act != "avoid"
                or _HANDS_OFF.find(body) is not None
            )
        )
        for at, mention in enumerate(mentions):
            points_back = mention.pronoun and not (mention.name or mention.side or mention.ordinal)
            if (
                not points_back
                or not self.topic
                or (leaves_it and not mention.words.endswith("one"))
                or self.topic.name in intent.objects
            ):
                continue
            if intent.verb in _DONE_TO_A_PLACE and (place := self._just_filled()):
                mentions[at] = replace(mention, name=place.name, qualities=place.qualities)
                continue
            # A bare `that` in an instruction points at something in the room.
            anaphoric = mention.words.endswith(("it", "them", "they", "one")) or not (
                (intent.act == "do" and (self.last.act not in ("inform", "warn") or mention.words == "this"))
                or (intent.act != "do" and intent.objects)
            )
            if (
                anaphoric
                and not any(m.relation == "for" and "wrong" in intent.states for m in mentions)
                and not _CLEFT.starts(body)
            ):
                colours = tuple(each for each in self.topic.qualities if each in english.COLOURS)
                known = mention.qualities or colours
                if mention.words in ("it", "them", "they"):
                    known = (*colours, *mention.qualities)
                mentions[at] = replace(mention, name=self.topic.name, qualities=known)
        if (
            intent.act == "warn"
            and self.topic
            and self.vocabulary.hazards.intersection(intent.states)
            and mentions
            and not any(m.name or m.pronoun for m in mentions)
        ):
            mentions.append(
                Mention(self.topic.name, self.topic.words, "near")
            )  # `check the pan, the oil is smoking`
        intent = replace(intent, mentions=tuple(mentions))
        # Neither `its door` nor `to the kitchen` takes the place of what is being spoken of.
        named = [m for m in mentions if m.name and not m.words.startswith("its ")]
        direct = [m for m in named if not m.relation] or [
            m for m in named if m.name not in self.vocabulary.places and not any(n.pronoun for n in mentions)
        ]
        if direct and not (direct[0].pronoun and self.rejected):
            self.topic = direct[-1 if intent.act in ("inform", "warn") else 0]
            self.rejected = intent.act == "avoid" or "wrong" in intent.states
        if intent.act == "avoid" or "wrong" in intent.states:
            self.correcting = True
        self.person &= intent.act not in ("do", "avoid")
        self.instructed |= intent.act == "do"
        self.alarmed &= not (
            intent.act == "warn" and intent.objects and intent.states
        )  # It has been explained.
        if (
            intent.act in ("warn", "inform")
            and (intent.objects or intent.states or intent.denied)
            and not problems.is_praise(body)
        ):
            self.gave_reason = True
        self.praised = intent.act == "inform" and (self.praised or problems.is_praise(body))
        self.last, self.last_words = intent, body
        return intent
