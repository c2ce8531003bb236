"""Reads statements that amount to an instruction, such as `the fries could use some salt`."""

from msgspec.structs import replace

from ivg_stream.users.hearing import english, grammar, problems
from ivg_stream.users.hearing.discourse import Discourse
from ivg_stream.users.hearing.instructions import read_command, read_instruction
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import negated_places
from ivg_stream.users.hearing.tokens import Tokens, says
from ivg_stream.worlds.language import Act, Intent, Mention

_NEGATIVES = english.words("not never no nothing nobody neither none hardly zero")
_WILL_NOT_ITSELF = Pattern("_{1,3} (?P<it>(is|are) not going to|will not) <V> (itself|themselves)")
_NO_REQUEST = Pattern("to (go out?|come) $ | _ (no|any)? (help|assistance|guidance|anything|nothing)")
_ONLY_LISTS = Pattern("only (lists|says|specifies)")
_READS_OUT = Pattern("""
    ((that|this) one? | where it) says | (label|tag|display|dial|tin|jar|shaker) (_{0,4} it)? says
    | (?!ticket|order|recipe|card|note|list|calendar|phone) <T> $adv* says
""")
"""A label tells what a thing is, where a ticket tells what is wanted."""
_ADDRESSED = Pattern("you? to?")
_NARRATED_WISH = Pattern("the (user|cook|chef|person) $adv* (wants|wanted) to")
_EXPECTATIONS = english.words("""
    done ready about almost nearly enough have take it all stay remain seen found look smell feel taste
""")
"""After `should be` or `can be`, these tell how things stand."""
_STAYS = Pattern("""
    (should|must|can|(has|have|needs|need|is (meant|supposed)) to) $adv* (stay|remain|be (left|kept))
      ((switched|turned)? (on|off|open|whole) (?=$|,|for)|enabled|disabled|as|where|unchanged|untouched|put|$
      |the (same|way))
""")
_LATER = Pattern("can wait | (comes|come|is|are|goes|go) (on|in|for)? later")
_MEANT_FOR = Pattern("(is|are) $adv* (meant|intended|destined) for | (lives|live) (in|on)")
_NOTHING_MORE = Pattern(
    "nothing (else|more|further) ((should|needs to|has to) go|goes|belongs) (on|in|onto|into)"
)
_DOUBTS = Pattern("i do not (think|believe)")
_OUR_PLAN = Pattern("we are (using|going with|making|having) (?=_? <T>)")


def read_request(talk: Discourse, body: Tokens) -> list[Intent]:
    if not body or (body[0].word == "i" and not _DOUBTS.starts(body)):
        return []
    if (
        problems.is_unsure(body)
        or _NARRATED_WISH.find(body)
        or _READS_OUT.find([*talk.last_words[-4:], *body])
    ):
        return []
    if _NOTHING_MORE.starts(body):
        return [Intent("avoid", talk.named_verb("add"), states=("extra",))]
    if talk.correcting and (size := _OUR_PLAN.starts(body)):
        return [read_command(talk, "do", body[size:])]
    if span := _WILL_NOT_ITSELF.find(body):
        return _due(talk, "do", talk.content(body[: span.start]).mentions, body[span.stop : -1], modal=False)
    if (span := _MEANT_FOR.find(body)) and span.start and not says(body, *_NEGATIVES):
        places = tuple(
            replace(m, relation=m.relation or "to") for m in talk.content(body[span.stop :]).mentions
        )
        if places and places[0].name and (things := talk.content(body[: span.start]).mentions):
            return [Intent("do", talk.named_verb("put"), things + places)]
    if span := _STAYS.find(body):
        kept = read_command(talk, "avoid", body[: span.start])
        undoing = grammar.UNDOING.get(body[span.stop - 1].word)
        return [replace(kept, verb=talk.named_verb(*undoing.split())) if undoing else kept]
    if (span := _LATER.find(body)) and _names_a_thing(
        kept := read_command(talk, "avoid", body[: span.start])
    ):
        return [replace(kept, states=("early",))]
    if span := grammar.OMITTED.find(body):
        return [read_command(talk, "do" if negated_places(body)[span.start] else "avoid", body[: span.start])]
    if span := grammar.UNWANTED.find(body):
        return _unwanted(talk, body, span)
    if (span := grammar.PREFERRED.find(body)) and span.start:
        return _preferred(talk, body[: span.start])
    for pattern in (grammar.WANTS, grammar.DUE):
        if (span := pattern.find(body)) and span.start:
            return _needed(talk, body, span, modal=pattern is grammar.DUE)
    return []


def _names_a_thing(intent: Intent) -> bool:
    return any(mention.name or mention.pronoun for mention in intent.mentions)


def _unwanted(talk: Discourse, body: Tokens, span: slice) -> list[Intent]:
    """`she is allergic to eggs`, `the onion is not needed`."""
    unwanted = read_command(talk, "avoid", body[span.stop :])
    is_subject = body[span.start].word in ("is", "are", "has", "off") and body[0].word != "there"
    if is_subject or not _names_a_thing(unwanted):
        unwanted = read_command(talk, "avoid", body[: span.start])
    return [unwanted] if _names_a_thing(unwanted) and body[0].word != "you" else []


def _preferred(talk: Discourse, subject: Tokens) -> list[Intent]:
    """`the pan would be better`, `skipping the onion would be best`."""
    refusal = grammar.REFUSE.starts(subject) if subject[0].has("G") else 0
    intent = read_command(talk, "avoid" if refusal or says(subject, *_NEGATIVES) else "do", subject[refusal:])
    return [intent] if intent.objects else []


def _needed(talk: Discourse, body: Tokens, span: slice, modal: bool) -> list[Intent]:
    """`the order calls for fish`, or with a modal verb, `the fish should go in`."""
    subject, rest = body[: span.start], body[span.stop :]
    if _NO_REQUEST.starts(body[span.stop - 1 :]) or _ONLY_LISTS.starts(body[span.start :]):
        return []
    told = rest[_ADDRESSED.starts(rest) :]  # `the customer wants you to | leave the tomato out`
    forbids = grammar.REFUSE.starts(told) or grammar.LEAVE_OUT.starts(told)
    if forbids and not modal and not negated_places(body)[span.stop - 1]:
        return read_instruction(talk, told, "", "")
    approves = says(subject[: -modal or None], "nothing", "everything", "just", "exactly")
    if approves or (subject[0].has("P") and len(subject) > 1):
        return []
    act: Act = "avoid" if says(body[: span.stop + 1], *_NEGATIVES) else "do"
    about = talk.content(subject).mentions
    while rest and rest[0].word in ("to", "be", "no", "get"):
        rest = rest[1:]
    if not rest:
        return []
    wanted = talk.content(rest)
    has_object = any(
        (m.name or m.words in ("it", "them") or m.words.startswith("the ")) and not m.relation
        for m in wanted.mentions
    )
    if modal or not has_object or rest[0].has("G"):
        return _due(talk, act, about, rest, modal)
    if grammar.IMPERATIVE.starts(rest) and not rest[0].has("T"):
        return [read_command(talk, act, rest)]
    purpose = tuple(replace(m, relation="for") for m in about if m.name and act == "do")
    return [replace(wanted, act=act, mentions=wanted.mentions + purpose)]


def _due(talk: Discourse, act: Act, about: tuple[Mention, ...], rest: Tokens, modal: bool) -> list[Intent]:
    """`the patty needs flipping`, `the bun should be toasted`, `the cheese goes on next`."""
    if modal and (problems.is_praise(rest[:2]) or rest[0].word in _EXPECTATIONS):
        return []
    if not about:
        return []
    moved = rest[0].word in ("go", "goes", "belong", "belongs", "come", "comes")
    place = next((at for at, token in enumerate(rest[:4]) if token.has("VGDW") and not token.has("T")), None)
    intent = talk.content(rest, place, command=True, also=[m.name for m in about])
    if moved:
        away = says(rest[:2], "off", "out")
        back = rest[-1].word == "back" and talk.named_verb("put", "back")
        intent = replace(intent, verb=back or talk.named_verb("remove" if away else "put"))
    elif not intent.verb and rest[0].word == "off":
        intent = replace(intent, verb=talk.named_verb("turn", "off"))
    elif not intent.verb and says(rest, "time", "longer", "minute", "minutes", "seconds"):
        intent = replace(intent, verb=talk.named_verb("wait"))
    if act == "avoid" and (stated := talk.vocabulary.hazards.intersection(talk.content(rest).states)):
        return [Intent("warn", mentions=about, states=tuple(sorted(stated)))]
    early = ("early",) if act == "avoid" and rest[-1].word == "yet" else ()
    if not any(m.name or m.pronoun for m in about + intent.mentions):
        return []
    figure = intent.amount and not (intent.mentions or intent.verb or intent.unit)
    if (figure or (intent.objects and not intent.mentions[0].relation)) and not about[0].name:
        about = ()  # `it should be salt`, `it needs to be 2`
    return [replace(intent, act=act, mentions=about + intent.mentions, states=early)]
