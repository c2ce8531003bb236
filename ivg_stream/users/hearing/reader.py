"""Finds the mood of each piece of a sentence, and so its intents."""

from msgspec.structs import replace

from ivg_stream.users.hearing import english, grammar
from ivg_stream.users.hearing.discourse import Discourse
from ivg_stream.users.hearing.instructions import read_command, read_instruction
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.requests import read_request
from ivg_stream.users.hearing.splitter import core
from ivg_stream.users.hearing.statements import read_fragment, read_statement
from ivg_stream.users.hearing.tokens import Tokens, says, token
from ivg_stream.worlds.language import Condition, Intent
from ivg_stream.worlds.meanings import LATER

_RHETORICAL = Pattern("""
    (is|are|does|did|was|do|have) not (that|this|those|it|the|you|your)
    | (do|did) you (realize|realise|notice|know) (that)? (the|your|you|that) | are you aware
""")
_NOTICE = Pattern("""
    (note|notice|remember|be aware|keep in mind|bear in mind|know) (that|how|,)?
    (?=_{1,5} ($aux|said|says|asked|wants|wanted|ordered))
""")
_AFTER_A_THING = Pattern("after the <A>? (?!<G>) <TU>")
_ANNOUNCES = Pattern("(is|are|come|comes|for|on to) (?=the|your|<TG>)")
_CLEFT = Pattern("""
    it is (?P<it>$det? <A>* <T>) ((that|which) (needs|goes|belongs|comes|should|has to)|that? (you|we) (want|need))
    | (that|this) is where (?=$det <A>* <T> (go|goes|belong|belongs))
""")
_PLAN = Pattern("(we|you) $adv* (will|are going to) (?!need|want|have to|start|begin) $adv* <V>")
_PUT_OFF = Pattern("""
    (later|eventually|at the end) on? ,? (we|you) $adv* will (?!need)
    | (we|you) $adv* (will|are going to) (?!need) _* (later|afterwards|after (this|that)? $|last $|back _{0,3} for)
""")
_PATIENCE = Pattern("(wait|hang on|hold on) (here|there|$moment)? $")
_IF = english.words("case event should were had provided assuming supposing")
_FORETELLS = Pattern("you (will|would) (?!need|want|have to)")
_INFINITIVE = Pattern("to <V> ($object|<T>)")
_EXCEPTION = Pattern("without | with no | except | other than | (apart|aside) from")
_REASON = Pattern("""
    because | since | otherwise | or (else|it|they|you will|the _{1,2} will)
    | so (that|it|they|the|you do not|nothing) | to (avoid|prevent|keep|stop) | before (it|they) <SV>
""")


def read_main(talk: Discourse, tokens: Tokens, mark: str, contrasted: bool, first: bool) -> list[Intent]:
    """`mark` ends the sentence. No intents means that the words were only an opener."""
    body = _trimmed(tokens)
    link = next((t.word for t in tokens[: len(tokens) - len(core(tokens))] if t.word in ("and", "or")), "")
    talk.gave_reason |= _REASON.find(tokens) is not None
    talk.praised &= not says(tokens, "but", "however", "though")
    if first and mark != "?" and not body:
        return []
    if link == "and" and says(tokens[:2], "now", "then", "next", "please", ",") and talk.last.act != "ask":
        link = ""
    opener = {t.word for t in tokens[: len(tokens) - len(core(tokens))]}
    talk.ordering = not opener.isdisjoint(("next", "now", "first", "then"))
    talk.continuing = not first and talk.last.act == "do" and ("then" in opener or tokens[-1].word == "last")
    if mark == "," and talk.ordering:
        mark = ""  # `Next the red leg, ...` is a step, and no mere start of a sentence.
    if mark != "?" and talk.ordering:
        body = body[_ANNOUNCES.starts(body) :]  # `First | is the sugar.`
    # What `we` will do is a plan, and no order, if it is put off or something else has been asked for now.
    not_now = (
        talk.instructed or "after" in opener or (bool(body) and body[0].word == "we" and not talk.ordering)
    )
    goes_on = talk.planning and not first and opener & {"and", "then"} and grammar.IMPERATIVE.starts(body)
    talk.planning = bool(goes_on or _PUT_OFF.find(body) or (not_now and _PLAN.starts(body)))
    if "so" in opener and not talk.correcting and _PATIENCE.starts(body):  # `It needs a minute, so hang on.`
        return [Intent("do", talk.named_verb("wait"))]
    intents = _intents(talk, body, mark, contrasted, "" if first else link) if body else []
    offers = mark == "?" and tokens[0].word in ("maybe", "perhaps")
    if offers and (offer := read_fragment(talk, body, "", contrasted)):
        intents = [offer]
    if link == "or" and intents and intents[0].act == talk.last.act == "do":
        intents = [replace(intent, alternative=True) for intent in intents]
    if opener & {"after", "afterwards"}:
        intents = [
            replace(i, condition=i.condition or Condition("after")) if i.act == "do" else i for i in intents
        ]
    intents = [talk.remember(intent, body) for intent in intents]
    if intents and tokens[-1].has("C"):
        talk.heading = intents[-1]
    return intents


def read_contrast(talk: Discourse, tokens: Tokens) -> list[Intent]:
    """The `not X` or `instead of X` after a clause."""
    contrasts = (grammar.CONTRAST, grammar.BARE_CONTRAST, grammar.WITHOUT_DOING)
    rest = tokens[max(pattern.starts(tokens) for pattern in contrasts) :]
    if not rest or rest[0].word == "later":
        return []
    intent = read_command(talk, "avoid", rest)
    if grammar.WITHOUT_DOING.starts(tokens) and not (intent.mentions or intent.direction):
        return []  # `without waiting`
    if talk.last.act == "do":
        return [intent if intent.verb or rest[0].has("G") else replace(intent, verb=talk.last.verb)]
    if talk.last.act == "avoid":
        wanted = intent.objects and _EXCEPTION.find(tokens)  # `Don't serve it without the lettuce`
        return [replace(intent, act="do")] if wanted else []
    if grammar.CONTRAST.starts(tokens) and _EXCEPTION.find(
        tokens
    ):  # `It's all shut, apart from the dresser.`
        return [Intent("inform", mentions=intent.mentions, hints=("missing",))]
    if talk.person and not talk.praised and intent.objects and grammar.WITHOUT.starts(tokens):
        return [Intent("warn", mentions=intent.mentions, states=("missing",))]
    return [Intent("inform", mentions=tuple(replace(mention, relation="for") for mention in intent.mentions))]


def read_earlier_step(talk: Discourse, tokens: Tokens) -> list[Intent]:
    """`After the flour, stir` asks for the flour too, should it not be in yet."""
    body = core(tokens)
    return [read_command(talk, "do", body[1:])] if _AFTER_A_THING.covers(body) else []


def read_condition(talk: Discourse, tokens: Tokens) -> Condition | None:
    body = core(tokens)
    talk.gave_reason |= _REASON.find(body) is not None
    if grammar.COURTESY.covers(body):
        return None
    size = grammar.CONDITION.starts(body)
    said, rest = {token.word for token in body[:size]}, body[size:]
    content = talk.content(rest, talk.verb_place(rest))
    objects = content.objects
    if content.mentions and content.mentions[0].words in ("it", "they"):  # `before it goes on the bun`
        objects = ()
    if objects:
        talk.topic, talk.rejected = next(m for m in content.mentions if m.name), False
    elif talk.topic and any(mention.pronoun for mention in content.mentions):
        objects = (talk.topic.name,)
    delay = round(content.amount * 1000) if content.unit == "s" else 0
    said |= {"if"} if said & _IF else set()
    for kind in ("unless", "until", "before", "after", "if"):
        if kind in said:
            return Condition(kind, objects, content.states, content.verb, delay)
    return None if "while" in said else Condition("when", objects, content.states, content.verb, delay)


def _intents(talk: Discourse, body: Tokens, mark: str, contrasted: bool, link: str) -> list[Intent]:
    if grammar.STOP.covers(body) or (len(body) == 1 and body[0].word == "no" and mark == "!"):
        talk.alarmed = talk.correcting = True
        return [Intent("ask" if mark == "?" and len(body) > 2 else "stop")]
    if grammar.RESUME.covers(body):
        return [Intent("resume")]
    if grammar.ALARM.covers(body):
        talk.alarmed = True
        return [Intent("warn")]
    if grammar.CHEER.covers(body):
        talk.correcting |= body[0].word == "no"
        talk.praised = body[0].word == "yes"
        return [Intent("ask" if mark == "?" else "inform")]
    if _CLEFT.starts(body) and (span := _CLEFT.find(body)):
        rest = body[span.stop :]
        body = [*body[span][: span.start and None], *rest[rest[0].word in ("that", "which") :]]
    if talk.planning and not says(body, "first", "now"):
        planned = tuple(replace(each, relation="for") for each in talk.content(body).mentions if each.name)
        return [Intent("inform", mentions=planned, hints=(LATER,))]
    if grammar.ASIDE.starts(body):
        talk.aside = True
    if talk.aside or (grammar.PLEASANTRY.starts(body) and not grammar.QUESTION.starts(body)):
        return [Intent("inform")]
    if size := grammar.BEWARE.starts(body):
        talk.alarmed = True
        return [replace(talk.content(body[size:]), act="warn")]
    if link and talk.last.act == "ask" and mark == "?":
        return [replace(talk.content(body, talk.verb_place(body)), act="ask")]
    if (size := _NOTICE.starts(body)) and not grammar.URGE.starts(body[size:]):
        body = body[size:]
    if link == "and" and _goes_on_narrating(talk, body):
        return [read_statement(talk, body, mark, contrasted)]
    if instruction := read_instruction(talk, body, mark, link):
        return instruction
    if link and mark != "?" and body[0].word in english.AUXILIARIES and body[0].word != "do":
        body = [token("it", "F", body[0].start, body[0].end), *body]  # `and might slip`
    elif body[0].word == "which" and mark != "?":
        body = [token("it", "F", body[0].start, body[0].end), *body[1:]]
    if grammar.QUESTION.starts(body) or mark == "?":
        if size := _RHETORICAL.starts(body):
            claim = read_statement(talk, body[size - 1 :], mark, contrasted)
            if claim.act == "warn":
                return [claim]
        return [replace(talk.content(body, talk.verb_place(body)), act="ask")]
    if size := grammar.CAUSE.starts(body):
        talk.gave_reason = True
        body = body[size:]
        if _FORETELLS.starts(body):
            return [read_statement(talk, body, mark, contrasted)]
        if instruction := read_instruction(talk, body, mark, link):
            return instruction
    request = read_request(talk, body)
    if request and talk.last.act in ("do", "avoid"):
        talk.gave_reason = True  # `Skip it. It isn't on the ticket.`
    return request or [
        read_fragment(talk, body, mark, contrasted) or read_statement(talk, body, mark, contrasted)
    ]


def _goes_on_narrating(talk: Discourse, body: Tokens) -> bool:
    """`you opened it | and put it down`, `she is about to fry an egg | and toast a bun`."""
    if not body[0].has("V") or body[0].word == "do":
        return False
    if talk.last.act == "inform" and _INFINITIVE.find(talk.last_words):
        return True
    return talk.person and (body[0].has("D") or (talk.last.act == "inform" and not talk.last.states))


def _trimmed(tokens: Tokens) -> Tokens:
    if grammar.RESUME.covers(tokens):
        return tokens
    body = core(tokens)
    if len(body) > 2 and (tag := grammar.TAG.find(body)):
        body = body[: tag.start]
    while body and body[-1].word in (",", "please"):
        body = body[:-1]
    return body
