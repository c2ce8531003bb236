"""Reads statements and verbless phrases."""

from msgspec.structs import replace

from ivg_stream.users.hearing import english, grammar, problems
from ivg_stream.users.hearing.discourse import Discourse
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import (
    context_of,
    find_states,
)
from ivg_stream.users.hearing.tokens import Tokens
from ivg_stream.worlds.language import Intent, Mention
from ivg_stream.worlds.meanings import APPROVED, REMARKED

_IDENTITY = Pattern("""
    (that|this|it|those|these|they) _{0,2}? (is|are|was|looks like|look like) $adv* not? $adv* (?!$prep) $det? <A>*
      (<T>|$det _ of <T>)
    | you (have|are|just)* (got|holding|grabbed|grabbing|picked|took|reaching|using|have|about to|adding
      |pouring|going to)
""")
_ORDERED = Pattern("""
    first | then | next | now | last | please | into | onto | off | out | instead
    | <T> (in|on|to|down|up|back)
""")
_APPROVES = Pattern("(is|are) $adv* (right $|the right)")
_HAPPENED = Pattern("<T> $adv* (<D> $ | make | cause | contain | taste | grow | come from)")
_CAPTION = Pattern("""
    (a|an) _* <G> | _{1,4} (<D>|checkmark|complete|ok|<G>) (?!<T>) | <G> | <D> $det | _+ <C> _
    | close up (of|view|shot) | _{1,3} in hand | _{1,3} sit $prep
    | (a|an|two|three) <A>* <T> (with|and|on|in) $det? <A>* <T> $
""")


def read_fragment(talk: Discourse, body: Tokens, mark: str, contrasted: bool) -> Intent | None:
    """A phrase with no verb, such as `the pan!` or `three steps forward`."""
    if not body or grammar.FINITE.find(body) or problems.PERSON.starts(body) or problems.is_praise(body):
        return None
    content = talk.content(body, command=True)
    if content.states and not any(m.qualities for m in content.mentions):
        return None
    general = problems.general_states(body)
    if (
        _CAPTION.starts(body)
        or _HAPPENED.find(body)
        or any(t.has("H") or t.word in ("nothing", "no", "not", "too", "says") for t in body)
        or set(general) - {"again" * (not talk.alarmed)}
    ):
        return None
    if talk.vocabulary.hazards.intersection(content.states) or grammar.TROUBLE.find(body):
        return None
    if talk.last == Intent("warn") and content.objects and not contrasted:
        return replace(content, act="warn")  # `Careful, the pan!`
    if talk.heading and talk.heading.act != "unclear":
        return replace(content, act=talk.heading.act, verb=talk.heading.verb)
    if talk.continuing and talk.topic and content.mentions and content.mentions[0].relation in ("in", "on"):
        thing = replace(talk.topic, relation="")  # `Cut it, then into the fryer.`
        return replace(content, act="do", verb=talk.named_verb("put"), mentions=(thing, *content.mentions))
    if talk.continuing and content.mentions and not content.mentions[0].relation:
        places = [m for m in talk.last.mentions if m.name and m.relation in ("in", "on", "to")]
        places *= not any(m.relation for m in content.mentions)
        return replace(content, act="do", verb=talk.last.verb, mentions=(*content.mentions, *places))
    pointed = any(m.name or (m.pronoun and (m.qualities or m.side or m.ordinal)) for m in content.mentions)
    pointed |= talk.ordering and body[0].word == "the" and len(body) <= 3 and bool(content.mentions)
    if not (pointed or content.direction or content.unit == "oclock") or (
        mark == "," and not contrasted and not _ORDERED.find(body)
    ):
        return None
    if any(token.word in english.META for token in body):
        return None
    if (
        talk.correcting
        or contrasted
        or mark == "!"
        or len(body) <= 7
        or (talk.ordering and (body[0].has("T") or body[0].word == "the"))
        or (_ORDERED.find(body) and (body[0].has("T") or body[0].word == "the"))
    ):
        back = body[0].word == "back" and any(each.pronoun for each in content.mentions)
        return replace(content, act="do", verb=talk.named_verb("put", "back") if back else "")
    return None


def read_statement(talk: Discourse, body: Tokens, mark: str, contrasted: bool) -> Intent:
    vocabulary = talk.vocabulary
    intent = talk.content(body, talk.verb_place(body))
    named = intent.objects or any(mention.pronoun for mention in intent.mentions)
    talk.person = problems.PERSON.starts(body) > 0
    if not intent.objects and any(token.word in english.META for token in body):
        return Intent("unclear")
    praise = problems.is_praise(body)
    general = [] if praise or problems.is_unsure(body) else problems.general_states(body)
    identity = _IDENTITY.starts(body) > 0 and not praise and bool(intent.objects)
    if identity and any(token.word == "not" for token in body[:4]) and not general:
        wanted = tuple(replace(m, relation="for") for m in intent.mentions if m.name)
        talk.correcting = True
        return Intent(
            "warn", mentions=(Mention(words=body[0].word, pronoun=True), *wanted), states=("wrong",)
        )
    if identity and body[0].word != "you":
        intent = replace(intent, mentions=tuple(m for m in intent.mentions if m.name or not m.pronoun))
    # In `not the keys, it's the carton`, the carton is the right one.
    ruled_out = talk.last.act == "avoid" and not any(each.pronoun for each in talk.last.mentions)
    mistaken = (
        identity
        and (
            talk.correcting
            or talk.alarmed
            or (mark == "!" and not {"you", "a", "an"}.intersection(t.word for t in body))
        )
        and not (intent.states or body[2].word == "still" or (body[0].word == "it" and ruled_out))
    )
    if (
        not general
        and not praise
        and (mistaken or (contrasted and intent.objects and (identity or talk.person)))
    ):
        general = ["wrong"]
    context = context_of(body, vocabulary) | ({talk.topic.name} if talk.topic else set())
    states = find_states(body, vocabulary, context)
    problem = problems.is_problem(body, states, general, vocabulary) or (
        bool(intent.objects) and not talk.praised and problems.is_remark(body, states, mark)
    )
    if problem and not (
        named
        or intent.states
        or len(body) <= 3
        or any(t.word in ("is", "are") for t in body[:4])
        or talk.alarmed
        or talk.person
        or body[0].word == "there"
    ):
        problem = False
    calm = (
        praise
        or intent.denied
        or any(t.word in ("ready", "done", "nothing") for t in body)
        or problems.is_unsure(body)
    )
    intent = replace(intent, states=tuple(dict.fromkeys((*intent.states, *general))))
    if problem or (talk.alarmed and named and not calm) or ("again" in general and talk.last.act == "avoid"):
        return replace(
            intent, act="warn", hints=(REMARKED,) * (bool(intent.objects) and not (general or talk.alarmed))
        )
    if problems.is_unsure(body):
        return Intent("inform", mentions=intent.mentions)
    understood = (
        named
        or praise
        or intent.verb
        or intent.states
        or intent.denied
        or grammar.FINITE.find(body)
        or talk.person
    )
    if not (understood or any(t.has("DGHA") for t in body)):
        return Intent("unclear")
    if approving := _APPROVES.find(body):  # `The right one` is not the one on the right.
        intent = replace(intent, mentions=tuple(replace(each, side="") for each in intent.mentions))
    return replace(intent, act="inform", hints=(APPROVED,) * bool(approving or praise or talk.praised))
