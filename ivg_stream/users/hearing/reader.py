"""Gives each clause of one reply its intents, remembering what the earlier clauses said."""

from collections.abc import Sequence

from msgspec.structs import replace

from ivg_stream.users.hearing import english, grammar, statements
from ivg_stream.users.hearing.measures import find_amount, find_direction, find_value
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import (
    attach_modifiers,
    context_of,
    find_mentions,
    find_states,
    find_verb,
)
from ivg_stream.users.hearing.splitter import core
from ivg_stream.users.hearing.tokens import Token
from ivg_stream.users.hearing.vocabulary import Vocabulary
from ivg_stream.worlds.language import Act, Condition, Intent, Mention

Tokens = Sequence[Token]

_IDENTITY = Pattern("""
    (that|this|it|those|these|they) _{0,2}? (is|are|was|looks like|look like) $adv* not? $adv* $det? <A>*
      (<T>|$det _ of <T>)
    | you (have|are|just)* (got|holding|grabbed|grabbing|picked|took|reaching|using|have|about to|adding
      |pouring|going to)
""")
_RHETORICAL = Pattern("""
    (is|are|does|did|was|do|have) not (that|this|those|it|the|you|your)
    | (do|did) you (realize|realise|notice|know) (that)? (the|your|you|that) | are you aware
""")
_ELLIPTIC_QUESTION = Pattern("""
    need | want | see | got | have | smell | notice | hear | ready | any | anything | remember | think
    | feel | like | <G>
""")
_HANDS_OFF = Pattern("""
    (let|leave|wait|give|keep|drop|return|toss|ditch|throw|move|get rid)
    | (put|set) _{0,3} (back|down|away|aside)
""")
_LETS = Pattern("let | allow | (leave (?=_{1,4} (unattended|on $|open|running|<G>)))")
_PREVENTS = Pattern("(stop|keep|prevent|save) _{1,4} from")
_PURPOSE = Pattern("""
    (in order)? to (avoid|prevent|keep|stop|ensure|make sure|be safe|save) | for (safety|even|better)
""")
_SAME_TIME = Pattern("(in|after) (about|around|another|roughly|approximately|just|like)* (<N>|a|an)")
_DELAY = Pattern("later | in a (bit|while|moment) | at the end")
_NOTICE = Pattern("""
    (note|notice|remember|be aware|keep in mind|bear in mind|know) (that|how|,)? (?=_{1,5} $aux)
""")
_CAPTION = Pattern("""
    (a|an) _* <G> | _{1,4} (<D>|checkmark|complete|ok|<G>) (?!<T>) | <G> | <D> $det | _+ <C> _
""")
_REASON = Pattern("""
    because | since | otherwise | or (else|it|they|you will|the _{1,2} will)
    | so (that|it|they|the|you do not|nothing) | to (avoid|prevent|keep|stop) | before (it|they) <SV>
""")


class Reader:
    def __init__(self, vocabulary: Vocabulary, text: str) -> None:
        self._vocabulary = vocabulary
        self._text = text
        self.gave_reason = False
        self._last = Intent("unclear")
        self._topic: Mention | None = None
        self._rejected = False
        """The topic was called wrong, or the user was told to leave it."""
        self._alarmed = False
        self._correcting = False
        self._aside = False
        self._heading: Intent | None = None
        self._person = False

    def read(self, tokens: Tokens, mark: str, contrasted: bool, first: bool) -> list[Intent]:
        """`mark` ends the sentence. No intents means that the words were only an opener."""
        body = _trimmed(tokens)
        link = next(
            (t.word for t in tokens[: len(tokens) - len(core(tokens))] if t.word in ("and", "or")), ""
        )
        self.gave_reason |= _REASON.find(tokens) is not None
        if first and mark != "?" and not body:
            return []
        intents = self._intents(body, mark, contrasted, "" if first else link) if body else []
        if link == "or" and intents and intents[0].act == self._last.act == "do":
            intents = [replace(intent, alternative=True) for intent in intents]
        intents = [self._remember(intent, body) for intent in intents]
        if intents and tokens[-1].has("C"):
            self._heading = intents[-1]
        return intents

    def contrast(self, tokens: Tokens) -> list[Intent]:
        """The `not X` or `instead of X` after a clause."""
        rest = tokens[grammar.CONTRAST.starts(tokens) or grammar.BARE_CONTRAST.starts(tokens) :]
        if not rest:
            return []
        intent = self._command("avoid", rest)
        if self._last.act == "do":
            return [replace(intent, verb=intent.verb or self._last.verb)]
        if self._last.act == "avoid":
            return []
        return [
            Intent("inform", mentions=tuple(replace(mention, relation="for") for mention in intent.mentions))
        ]

    def condition(self, tokens: Tokens) -> Condition | None:
        body = core(tokens)
        self.gave_reason |= _REASON.find(body) is not None
        if grammar.COURTESY.covers(body):
            return None
        size = grammar.CONDITION.starts(body)
        said, rest = {token.word for token in body[:size]}, body[size:]
        content = self._content(rest, self._verb_place(rest))
        objects = content.objects
        if objects:
            self._topic, self._rejected = next(m for m in content.mentions if m.name), False
        elif self._topic and any(mention.pronoun for mention in content.mentions):
            objects = (self._topic.name,)
        delay = round(content.amount * 1000) if content.unit == "s" else 0
        for kind in ("unless", "until", "before", "after", "if"):
            if kind in said or (kind == "if" and said & {"case", "should", "provided", "assuming"}):
                return Condition(kind, objects, content.states, content.verb, delay)
        return None if "while" in said else Condition("when", objects, content.states, content.verb, delay)

    def _intents(self, body: Tokens, mark: str, contrasted: bool, link: str) -> list[Intent]:
        if grammar.STOP.covers(body) or (len(body) == 1 and body[0].word == "no" and mark == "!"):
            self._alarmed = self._correcting = True
            return [Intent("ask" if mark == "?" and len(body) > 2 else "stop")]
        if grammar.RESUME.covers(body):
            return [Intent("resume")]
        if grammar.ALARM.covers(body):
            self._alarmed = True
            return [Intent("warn")]
        if grammar.CHEER.covers(body):
            self._correcting |= body[0].word == "no"
            return [Intent("ask" if mark == "?" else "inform")]
        if grammar.ASIDE.starts(body):
            self._aside = True
        if self._aside or (grammar.PLEASANTRY.starts(body) and not grammar.QUESTION.starts(body)):
            return [Intent("inform")]
        if size := grammar.BEWARE.starts(body):
            self._alarmed = True
            return [replace(self._content(body[size:]), act="warn")]
        if link and self._last.act == "ask" and mark == "?":
            return [replace(self._content(body, self._verb_place(body)), act="ask")]
        if (size := _NOTICE.starts(body)) and not grammar.URGE.starts(body[size:]):
            body = body[size:]
        if instruction := self._instruction(body, mark, link):
            return instruction
        if grammar.QUESTION.starts(body) or mark == "?":
            if size := _RHETORICAL.starts(body):
                claim = self._statement(body[size - 1 :], mark, contrasted)
                if claim.act == "warn":
                    return [claim]
            return [replace(self._content(body, self._verb_place(body)), act="ask")]
        if size := grammar.CAUSE.starts(body):
            self.gave_reason = True
            body = body[size:]
            if instruction := self._instruction(body, mark, link):
                return instruction
        return self._request(body) or [
            self._fragment(body, mark, contrasted) or self._statement(body, mark, contrasted)
        ]

    def _instruction(self, body: Tokens, mark: str, link: str) -> list[Intent]:
        """Peel off the frames, as in `you really shouldn't | forget to | flip it`."""
        rest, framed, refusals = body, False, 0
        while rest:
            urge, refuse = grammar.URGE.starts(rest), grammar.REFUSE.starts(rest)
            if not urge and not refuse:
                break
            if framed and (grammar.RESUME.covers(rest) or grammar.STOP.covers(rest)):
                break
            refusals += refuse > urge
            halts = rest[0].word in ("stop", "quit") and refusals == 1
            rest, framed = core(rest[max(urge, refuse) :]) or rest[max(urge, refuse) :], True
            if halts and rest:
                self._alarmed = self._correcting = True
                return [Intent("stop"), self._command("avoid", rest)]
        negative = refusals % 2 == 1
        if framed:
            if grammar.STOP.covers(rest):
                return [Intent("resume" if negative else "stop")]
            if grammar.RESUME.covers(rest) or (not rest and body[0].word in ("go", "keep", "continue")):
                return [Intent("stop" if negative else "resume")]
            if not rest:
                return [Intent("avoid")] if negative else []
            if grammar.PLEASANTRY.starts(rest):
                return [Intent("ask" if mark == "?" else "inform")]
            if size := grammar.BEWARE.starts(rest) or grammar.ALARM.starts(rest):
                return [replace(self._content(rest[size:]), act="warn")]
        elif size := grammar.REJECTION.starts(body):
            if grammar.FINITE.find(body) or any(
                t.has("H") or t.word in ("visible", "detected", "sight") for t in body
            ):
                return []
            self._correcting = True
            early = ("early",) if any(token.word in ("yet", "now") for token in body) else ()
            if (
                body[0].word == "no"
                and "missing" in statements.general_states(body)
                and body[-1].word in ("it", "yet")
            ):
                return []
            return [replace(self._command("avoid", body[size:]), states=early)]
        elif (
            not grammar.IMPERATIVE.starts(body)
            or grammar.QUESTION.starts(body)
            or (mark == "?" and _ELLIPTIC_QUESTION.starts(body))
            or (
                link == "and"
                and self._person
                and self._last.act != "do"
                and (
                    body[0].has("D")
                    or (self._last.act == "inform" and not self._last.states and self._last.verb)
                )
            )
        ):
            return []
        elif link == "or" and self._last.act == "avoid":
            negative = True
        return self._directive(rest, negative)

    def _directive(self, rest: Tokens, negative: bool) -> list[Intent]:
        if grammar.LEAVE_OUT.starts(rest):
            end = grammar.LEAVE_OUT.find(rest) or slice(0, 0)
            intent = self._command("do" if negative else "avoid", rest[1 : end.start])
            return [replace(intent, states=("early",)) if rest[-1].word in ("now", "later") else intent]
        if (negative and _LETS.starts(rest)) or (not negative and _PREVENTS.starts(rest)):
            guarded = self._content(rest[1:])
            if guarded.states or guarded.denied:
                return [
                    Intent(
                        "do",
                        self._named_verb("check"),
                        guarded.mentions,
                        denied=guarded.states + guarded.denied,
                    )
                ]
        if not negative and grammar.SWAP.starts(rest) and (span := grammar.SWAP.find(rest)):
            old, new = self._command("avoid", rest[1 : span.start]), self._command("do", rest[span.stop :])
            if rest[span.start].word == "for" and (
                rest[0].word in ("substitute", "sub") or rest[1].word == "in"
            ):
                old, new = replace(new, act="avoid"), replace(old, act="do")
            if old.mentions and new.objects:
                plain = [tuple(replace(m, relation="") for m in each.mentions[:1]) for each in (old, new)]
                return [
                    replace(old, mentions=plain[0]),
                    replace(new, verb=self._named_verb("use"), mentions=plain[1]),
                ]
        if (
            (finite := grammar.FINITE.find(rest)) and finite.start and not rest[0].has("VG")
        ):  # `make sure the pan is hot`
            wanted = self._content(rest)
            verb = (
                ""
                if wanted.mentions and rest[finite.start].word in ("goes", "go")
                else self._named_verb("check")
            )
            return [Intent("do", verb, wanted.mentions)] if wanted.mentions else [Intent("inform")]
        intent = self._command("avoid" if negative else "do", rest)
        about_talk = any(token.word in english.META for token in rest)
        usable = (
            intent.verb
            or intent.direction
            or intent.value
            or any(m.pronoun for m in intent.mentions)
            or negative
        )
        if not intent.objects and (about_talk or not (usable or (rest[0].has("V") and intent.mentions))):
            return [Intent("unclear")]
        return [intent]

    def _command(self, act: Act, rest: Tokens) -> Intent:
        if not rest:
            return Intent(act)
        if (purpose := _PURPOSE.find(rest)) and purpose.start > 1:
            rest = rest[: purpose.start]
        verbal = rest[0].has("VGU") and not rest[0].has("F")
        if rest[0].has("T") or (rest[0].has("U") and not grammar.IMPERATIVE.starts(rest)):
            verbal = len(rest) > 1 and grammar.IMPERATIVE.starts(rest) > 0
        elif rest[0].word in ("back", "do", "have"):
            verbal = True
        intent = self._content(rest, 0 if verbal else None, command=True)
        general = [name for name in statements.general_states(rest) if name == "again" and act == "avoid"]
        if act == "avoid" and (any(token.word == "yet" for token in rest) or grammar.EARLY.find(rest)):
            general.append("early")
        condition = None
        if intent.unit == "s" and _SAME_TIME.find(rest):
            condition = Condition("after", delay_ms=round(intent.amount * 1000))
        elif _DELAY.find(rest):
            condition = Condition("after")
        choice = act == "do" and len(intent.mentions) > 1 and any(token.word == "or" for token in rest)
        return replace(
            intent, act=act, states=(*intent.states, *general), condition=condition, alternative=choice
        )

    def _request(self, body: Tokens) -> list[Intent]:
        """A statement that amounts to an instruction: `the fries could use some salt`."""
        if not body or body[0].word == "i" or statements.is_unsure(body):
            return []
        if span := grammar.UNWANTED.find(body):
            after = self._command("avoid", body[span.stop :])
            before = self._command("avoid", body[: span.start])
            chosen = (
                before if body[span.start].word in ("is", "are", "has", "off") or not after.objects else after
            )
            return [chosen] if chosen.objects and body[0].word != "you" else []
        for pattern in (grammar.PREFERRED, grammar.WANTS, grammar.DUE):
            span = pattern.find(body)
            if not span or not span.start:
                continue
            subject, rest = body[: span.start], body[span.stop :]
            negative = any(
                t.word in ("not", "never", "no", "nothing", "nobody") for t in body[: span.stop + 1]
            )
            if pattern is grammar.PREFERRED:
                intent = self._command("do", subject)
                return [intent] if intent.objects else []
            if any(token.word in ("nothing", "everything", "just", "exactly") for token in subject) or (
                subject[0].has("P") and len(subject) > 1
            ):
                return []
            act: Act = "avoid" if negative else "do"
            about = self._content(subject).mentions
            while rest and rest[0].word in ("to", "be", "no", "get"):
                rest = rest[1:]
            if not rest:
                return []
            wanted = self._content(rest)
            if (
                pattern is grammar.WANTS
                and any(m.name and not m.relation for m in wanted.mentions)
                and not rest[0].has("G")
            ):
                if grammar.IMPERATIVE.starts(rest) and not rest[0].has("T"):
                    return [self._command(act, rest)]
                extra = () if negative else tuple(replace(m, relation="for") for m in about if m.name)
                return [replace(wanted, act=act, mentions=wanted.mentions + extra)]
            return self._due(act, about, rest, pattern is grammar.DUE)
        return []

    def _due(self, act: Act, about: tuple[Mention, ...], rest: Tokens, modal: bool) -> list[Intent]:
        """`the patty needs flipping`, `the bun should be toasted`, `the cheese goes on next`."""
        if modal and (
            statements.is_praise(rest[:2])
            or rest[0].word in ("done", "ready", "about", "almost", "enough", "have", "take", "it", "all")
        ):
            return []
        if not about:
            return []
        moved = rest[0].word in ("go", "goes", "belong", "belongs", "come", "comes")
        place = next(
            (at for at, token in enumerate(rest[:4]) if token.has("VGDW") and not token.has("T")), None
        )
        intent = self._content(rest, place, command=True, also=[m.name for m in about])
        if moved:
            away = any(token.word in ("off", "out") for token in rest[:2])
            intent = replace(intent, verb=self._named_verb("remove" if away else "put"))
        elif not intent.verb and any(
            token.word in ("time", "longer", "minute", "minutes", "seconds") for token in rest
        ):
            intent = replace(intent, verb=self._named_verb("wait"))
        if act == "avoid" and (stated := self._vocabulary.hazards.intersection(self._content(rest).states)):
            return [Intent("warn", mentions=about, states=tuple(sorted(stated)))]
        early = ("early",) if act == "avoid" and rest[-1].word == "yet" else ()
        if not any(m.name or m.pronoun for m in about + intent.mentions):
            return []
        if intent.objects and not intent.mentions[0].relation and not about[0].name:
            about = ()  # `it should be salt`
        return [replace(intent, act=act, mentions=about + intent.mentions, states=early)]

    def _fragment(self, body: Tokens, mark: str, contrasted: bool) -> Intent | None:
        """A phrase with no verb, such as `the pan!` or `three steps forward`."""
        if (
            not body
            or grammar.FINITE.find(body)
            or statements.PERSON.starts(body)
            or statements.is_praise(body)
        ):
            return None
        content = self._content(body, command=True)
        if content.states and not any(m.qualities for m in content.mentions):
            return None
        general = statements.general_states(body)
        if (
            _CAPTION.starts(body)
            or any(t.has("H") or t.word in ("nothing", "no", "not", "too") for t in body)
            or set(general) - {"again"}
        ):
            return None
        if self._vocabulary.hazards.intersection(content.states) or grammar.TROUBLE.find(body):
            return None
        if self._heading and self._heading.act != "unclear":
            return replace(content, act=self._heading.act, verb=self._heading.verb)
        pointed = any(
            m.name or (m.pronoun and (m.qualities or m.side or m.ordinal)) for m in content.mentions
        )
        if not (pointed or content.direction or content.unit == "oclock") or mark == ",":
            return None
        if any(token.word in english.META for token in body):
            return None
        if self._correcting or contrasted or mark == "!" or len(body) <= 7:
            return replace(content, act="do")
        return None

    def _statement(self, body: Tokens, mark: str, contrasted: bool) -> Intent:
        vocabulary = self._vocabulary
        intent = self._content(body, self._verb_place(body))
        named = intent.objects or any(mention.pronoun for mention in intent.mentions)
        self._person = statements.PERSON.starts(body) > 0
        if not intent.objects and any(token.word in english.META for token in body):
            return Intent("unclear")
        praise = statements.is_praise(body)
        general = [] if praise or statements.is_unsure(body) else statements.general_states(body)
        identity = _IDENTITY.starts(body) > 0 and not praise and bool(intent.objects)
        if identity and any(token.word == "not" for token in body[:4]) and not general:
            wanted = tuple(replace(m, relation="for") for m in intent.mentions if m.name)
            self._correcting = True
            return Intent(
                "warn", mentions=(Mention(words=body[0].word, pronoun=True), *wanted), states=("wrong",)
            )
        if identity and body[0].word != "you":
            intent = replace(intent, mentions=tuple(m for m in intent.mentions if m.name or not m.pronoun))
        mistaken = (
            identity
            and (self._correcting or self._alarmed or (mark == "!" and body[0].word != "you"))
            and not intent.states
        )
        if (
            not general
            and not praise
            and (mistaken or (contrasted and intent.objects and (identity or self._person)))
        ):
            general = ["wrong"]
        context = context_of(body, vocabulary) | ({self._topic.name} if self._topic else set())
        states = find_states(body, vocabulary, context)
        problem = statements.is_problem(body, states, general, vocabulary)
        if problem and not (
            named
            or intent.states
            or len(body) <= 6
            or self._alarmed
            or self._person
            or body[0].word == "there"
        ):
            problem = False
        calm = (
            praise
            or intent.denied
            or any(t.word in ("ready", "done", "nothing") for t in body)
            or statements.is_unsure(body)
        )
        intent = replace(intent, states=tuple(dict.fromkeys((*intent.states, *general))))
        if (
            problem
            or (self._alarmed and named and not calm)
            or ("again" in general and self._last.act == "avoid")
        ):
            return replace(intent, act="warn")
        if statements.is_unsure(body):
            return Intent("inform", mentions=intent.mentions)
        understood = (
            named
            or praise
            or intent.verb
            or intent.states
            or intent.denied
            or grammar.FINITE.find(body)
            or self._person
        )
        return (
            replace(intent, act="inform")
            if understood or any(t.has("DGHA") for t in body)
            else Intent("unclear")
        )

    def _content(
        self, tokens: Tokens, verb_at: int | None = None, command: bool = False, also: Sequence[str] = ()
    ) -> Intent:
        """Everything but the act."""
        if not tokens:
            return Intent("inform")
        vocabulary = self._vocabulary
        context = context_of(tokens[1:] if verb_at == 0 else tokens, vocabulary).union(also)
        if self._topic and any(token.word in ("it", "them", "they") for token in tokens):
            context.add(self._topic.name)
        verb, used = ("", set()) if verb_at is None else find_verb(tokens, verb_at, vocabulary, context)
        lemma = "" if verb_at is None else vocabulary.lemmas.get(tokens[verb_at].word, "")
        value, valued = find_value(tokens, self._text) if command else ("", frozenset())
        if any(tokens[at].has("T") for at in valued) and lemma not in ("type", "write", "input", "search"):
            value, valued = "", frozenset()
        states = find_states(tokens, vocabulary, context, used if command else frozenset())
        if command:
            states = [state for state in states if state.attributive or verb_at is None]
        context.update((verb, lemma), (state.name for state in states))
        amount = find_amount(tokens)
        mentions = find_mentions(tokens, vocabulary, context, used | valued | amount.places)
        mentions = attach_modifiers(mentions, lemma in english.PLACING or not command, vocabulary.places)
        if verb and (senses := vocabulary.things.get((lemma,))) and senses[0].name == lemma:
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
            else "",
            amount=amount.amount,
            unit=amount.unit,
            value=value,
        )

    def _verb_place(self, tokens: Tokens) -> int | None:
        """Where a statement or question names an action."""
        for at, token in enumerate(tokens):
            if token.has("VGDS") and self._vocabulary.lemmas.get(token.word) in self._vocabulary.verbs:
                before = tokens[at - 1].word if at else ""
                if (
                    token.word in ("looks", "look", "going", "got", "left", "getting", "starting")
                    or before in english.DETERMINERS
                ):
                    continue
                if (
                    not token.has("TA")
                    or before in ("you", "to")
                    or (not token.has("T") and statements.PERSON.starts(tokens))
                ):
                    return at
        return None

    def _named_verb(self, word: str) -> str:
        senses = self._vocabulary.verbs.get(word, ())
        return next((sense.name for sense in senses if len(sense.words) == 1 and not sense.context), "")

    def _remember(self, intent: Intent, body: Tokens) -> Intent:
        """Name the pronouns that point back, and note what later ones may point to."""
        mentions = list(intent.mentions)
        # After `that's sugar`, `put it down` is about what is in the hand, and is no request for sugar.
        leaves_it = intent.act == "do" and self._rejected and _HANDS_OFF.find(body) is not None
        for at, mention in enumerate(mentions):
            points_back = mention.pronoun and not (mention.name or mention.side or mention.ordinal)
            if not points_back or not self._topic or leaves_it or self._topic.name in intent.objects:
                continue
            # A bare `that` in an instruction points at something in the room.
            anaphoric = mention.words.endswith(("it", "them", "they", "one")) or not (
                intent.act == "do" or intent.objects
            )
            if anaphoric and "wrong" not in intent.states:
                mentions[at] = replace(mention, name=self._topic.name)
        intent = replace(intent, mentions=tuple(mentions))
        direct = [m for m in mentions if m.name and not m.relation] or [
            m for m in mentions if m.name and not any(n.pronoun for n in mentions)
        ]
        if direct and not (direct[0].pronoun and self._rejected):
            self._topic = direct[0]
            self._rejected = intent.act == "avoid" or "wrong" in intent.states
        if intent.act == "avoid" or "wrong" in intent.states:
            self._correcting = True
        if intent.act in ("do", "avoid"):
            self._person = False
        if (
            intent.act in ("warn", "inform")
            and (intent.objects or intent.states or intent.denied)
            and not statements.is_praise(body)
        ):
            self.gave_reason = True
        self._last = intent
        return intent


def _trimmed(tokens: Tokens) -> Tokens:
    if grammar.RESUME.covers(tokens):
        return tokens
    body = core(tokens)
    if len(body) > 2 and (tag := grammar.TAG.find(body)):
        body = body[: tag.start]
    while body and body[-1].word in (",", "please"):
        body = body[:-1]
    return body
