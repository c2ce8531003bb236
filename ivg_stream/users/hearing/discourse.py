"""What one reply has said so far, and the content of a clause in that light."""

from collections.abc import Sequence

from msgspec.structs import replace

from ivg_stream.users.hearing import english, phrases, problems
from ivg_stream.users.hearing.measures import find_amount, find_direction, find_pointing, find_value
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.tokens import Tokens, says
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
_NO_ACTIONS = english.words("looks look going got left getting starting have has had")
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
        context = phrases.context_of(tokens[1:] if verb_at == 0 else tokens, vocabulary).union(also)
        if self.topic and says(tokens, *english.ANAPHORS):
            context.add(self.topic.name)
        verb, lemma, used = "", "", set[int]()
        if verb_at is not None:
            lemma = vocabulary.lemmas.get(tokens[verb_at].word, "")
            verb, used = phrases.find_verb(tokens, verb_at, vocabulary, context)
            used = set() if tokens[verb_at].has("T") and not verb else used  # `pan off the heat`
        value, valued = find_value(tokens, self.text) if command else ("", frozenset())
        if any(tokens[at].has("T") for at in valued) and lemma not in ("type", "write", "input", "search"):
            value, valued = "", frozenset()
        states = phrases.find_states(tokens, vocabulary, context, used if command else frozenset())
        if command:
            states = [state for state in states if state.attributive or verb_at is None]
        context.update((verb, lemma), (state.name for state in states))
        amount = find_amount(tokens)
        mentions = phrases.find_mentions(tokens, vocabulary, context, used | valued | amount.places)
        placing = lemma in english.PLACING or not command
        mentions = phrases.attach_modifiers(mentions, placing, vocabulary.places)
        if verb in ("add", "work") and any(
            each.name == lemma for each in vocabulary.things.get((lemma,), ())[:1]
        ):
            mentions.append(Mention(lemma, lemma, "with"))  # `salt the fries`
        moving = (lemma in english.MOVING or verb_at is None) and not any(each.side for each in mentions)
        moving &= not mentions or (command and len(used) < 2)
        return Intent(
            "inform",
            verb,
            tuple(mentions),
            states=tuple(dict.fromkeys(state.name for state in states if not state.negated)),
            denied=tuple(dict.fromkeys(state.name for state in states if state.negated)),
            direction=find_direction(tokens) if moving else find_pointing(tokens),
            amount=amount.amount,
            unit=amount.unit,
            value=value,
        )

    def verb_place(self, tokens: Tokens) -> int | None:
        """Where a statement or question names an action."""
        for at, token in enumerate(tokens):
            before = tokens[at - 1].word if at else ""
            known = token.has("VGDS") and self.vocabulary.lemmas.get(token.word) in self.vocabulary.verbs
            if known and token.word not in _NO_ACTIONS and before not in english.DETERMINERS:
                noun = token.has("T") or (token.has("A") and not problems.PERSON.starts(tokens))
                if not noun or before in ("you", "to"):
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
        mentions = [self._with_antecedent(each, intent, body) for each in intent.mentions]
        hazard = intent.act == "warn" and self.vocabulary.hazards.intersection(intent.states)
        if hazard and self.topic and mentions and not any(m.name or m.pronoun for m in mentions):
            mentions.append(Mention(self.topic.name, self.topic.words, "near"))  # `The oil is smoking.`
        owned = any(m.name and m.words.startswith("its ") for m in mentions)
        if owned and self.topic and self.topic.name not in intent.objects and intent.act in ("do", "avoid"):
            mentions.append(
                Mention(self.topic.name, self.topic.words, "for")
            )  # `Open Chirp, and mute its sound.`
        intent = replace(intent, mentions=tuple(mentions))
        # Neither `its door` nor `to the kitchen` takes the place of what is being spoken of.
        named = [m for m in mentions if m.name and not m.words.startswith("its ")]
        direct = [m for m in named if not m.relation] or [
            m for m in named if m.name not in self.vocabulary.places and not any(n.pronoun for n in mentions)
        ]
        tells, rejects = intent.act in ("inform", "warn"), intent.act == "avoid" or "wrong" in intent.states
        if direct and not (direct[0].pronoun and self.rejected):
            self.topic, self.rejected = direct[-1 if tells else 0], rejects
        praise = problems.is_praise(body)
        self.correcting |= rejects
        self.person &= intent.act not in ("do", "avoid")
        self.instructed |= intent.act == "do"
        self.alarmed &= not (intent.act == "warn" and intent.objects and intent.states)  # It is explained.
        self.gave_reason |= tells and bool(intent.objects or intent.states or intent.denied) and not praise
        self.praised = intent.act == "inform" and (self.praised or praise)
        self.last, self.last_words = intent, body
        return intent

    def _with_antecedent(self, mention: Mention, intent: Intent, body: Tokens) -> Mention:
        points_back = mention.pronoun and not (mention.name or mention.side or mention.ordinal)
        if not (points_back and self.topic) or self.topic.name in intent.objects:
            return mention
        if self._leaves_it(intent, body) and not mention.words.endswith("one"):
            return mention
        if intent.verb in _DONE_TO_A_PLACE and (place := self._just_filled()):
            return replace(mention, name=place.name, qualities=place.qualities)
        # A bare `that` in an instruction points at something in the room.
        in_the_room = self.last.act not in ("inform", "warn") or mention.words == "this"
        pointing = in_the_room if intent.act == "do" else intent.objects
        wants_another = "wrong" in intent.states and any(each.relation == "for" for each in intent.mentions)
        if (
            (pointing and not mention.words.endswith((*english.ANAPHORS, "one")))
            or wants_another
            or _CLEFT.starts(body)
        ):
            return mention
        colours = tuple(each for each in self.topic.qualities if each in english.COLOURS)
        known = (*colours, *mention.qualities) if mention.words in english.ANAPHORS else mention.qualities
        return replace(mention, name=self.topic.name, qualities=known or colours)

    def _leaves_it(self, intent: Intent, body: Tokens) -> bool:
        """After `that's sugar`, `put it down` is about what is in the hand, and is no request for sugar."""
        if intent.act != "do" or not self.rejected:
            return False
        if self.last.act == "avoid":
            return self.last.verb in ("", intent.verb) or _HANDS_OFF.find(body) is not None
        return intent.verb != (self.named_verb("discard") or None)
