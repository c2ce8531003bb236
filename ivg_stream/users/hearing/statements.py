"""Reads statements and verbless phrases."""

from msgspec.structs import replace

from ivg_stream.users.hearing import english, grammar, problems
from ivg_stream.users.hearing.discourse import Discourse
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import context_of, find_states
from ivg_stream.users.hearing.tokens import Tokens, says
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
_POINTS_OUT = Pattern("there | _{0,3} (is|are) | _{1,3} $")
_APPROVES = Pattern("(is|are) $adv* (right $|the right)")
_DESCRIBES = Pattern("""
    <T> $adv* ((?!left) <D> $ | make | cause | contain | taste | grow | come from)
    | <H> | nothing | no | not | too | says
""")
_LEFT_SO = Pattern("<T> $adv* left $")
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
    faulty = set(general) - {"again" * (not talk.alarmed)} or talk.vocabulary.hazards & set(content.states)
    # After `next` or `now`, what would be a caption is a step.
    describes = not (talk.ordering or mark == "!") and (_CAPTION.starts(body) or _LEFT_SO.find(body))
    if faulty or describes or _DESCRIBES.find(body) or grammar.TROUBLE.find(body):
        return None
    if talk.last == Intent("warn") and content.objects and not contrasted:
        return replace(content, act="warn")  # `Careful, the pan!`
    if talk.heading and talk.heading.act != "unclear":
        return replace(content, act=talk.heading.act, verb=talk.heading.verb)
    if talk.continuing and content.mentions and content.mentions[0].relation in ("in", "on"):
        things = talk.last.mentions[:1]  # `Cut it, then into the fryer.`
        return replace(content, act="do", verb=talk.named_verb("put"), mentions=(*things, *content.mentions))
    if talk.continuing and content.mentions and not content.mentions[0].relation:
        places = [m for m in talk.last.mentions if m.name and m.relation in ("in", "on", "to")]
        places *= not any(m.relation for m in content.mentions)
        return replace(content, act="do", verb=talk.last.verb, mentions=(*content.mentions, *places))
    pointed = any(m.name or (m.pronoun and (m.qualities or m.side or m.ordinal)) for m in content.mentions)
    pointed |= talk.ordering and body[0].word == "the" and len(body) <= 3 and bool(content.mentions)
    ordered = _ORDERED.find(body)
    unfinished = mark == "," and not (contrasted or ordered)
    if (
        unfinished
        or not (pointed or content.direction or content.unit == "oclock")
        or says(body, *english.META)
    ):
        return None
    listed = (talk.ordering or ordered) and (body[0].has("TN") or body[0].word in ("the", "a", "an"))
    if not (talk.correcting or contrasted or mark == "!" or len(body) <= 7 or listed):
        return None
    back = body[0].word == "back" and any(each.pronoun for each in content.mentions)
    return replace(content, act="do", verb=talk.named_verb("put", "back") if back else "")


def read_statement(talk: Discourse, body: Tokens, mark: str, contrasted: bool) -> Intent:
    vocabulary = talk.vocabulary
    intent = talk.content(body, talk.verb_place(body))
    named = intent.objects or any(mention.pronoun for mention in intent.mentions)
    talk.person = problems.PERSON.starts(body) > 0
    if not intent.objects and says(body, *english.META):
        return Intent("unclear")
    praise, unsure = problems.is_praise(body), problems.is_unsure(body)
    general = [] if praise or unsure else problems.general_states(body)
    identity = _IDENTITY.starts(body) > 0 and not praise and bool(intent.objects)
    if identity and says(body[:4], "not") and not general:
        wanted = tuple(replace(m, relation="for") for m in intent.mentions if m.name)
        talk.correcting = True
        this = Mention(words=body[0].word, pronoun=True)
        return Intent("warn", mentions=(this, *wanted), states=("wrong",))
    if identity and body[0].word != "you":
        intent = replace(intent, mentions=tuple(m for m in intent.mentions if m.name or not m.pronoun))
    mistaken = identity and _is_named_as_wrong(talk, body, mark) and not intent.states
    if not (general or praise) and (
        mistaken or (contrasted and intent.objects and (identity or talk.person))
    ):
        general = ["wrong"]
    context = context_of(body, vocabulary) | ({talk.topic.name} if talk.topic else set())
    states = find_states(body, vocabulary, context)
    odd = intent.objects and not talk.praised and problems.is_remark(body, states, mark)
    about_here = named or intent.states or talk.alarmed or talk.person or _POINTS_OUT.starts(body)
    problem = about_here and (odd or problems.is_problem(body, states, general, vocabulary))
    calm = praise or unsure or intent.denied or says(body, "ready", "done", "nothing")
    intent = replace(intent, states=tuple(dict.fromkeys((*intent.states, *general))))
    if problem or (talk.alarmed and named and not calm) or ("again" in general and talk.last.act == "avoid"):
        mild = bool(intent.objects) and not (general or talk.alarmed)
        return replace(intent, act="warn", hints=(REMARKED,) * mild)
    if unsure:
        return Intent("inform", mentions=intent.mentions)
    understood = named or praise or intent.verb or intent.states or intent.denied or talk.person
    if not (understood or grammar.FINITE.find(body) or any(t.has("DGHA") for t in body)):
        return Intent("unclear")
    if approving := _APPROVES.find(body):  # `The right one` is not the one on the right.
        intent = replace(intent, mentions=tuple(replace(each, side="") for each in intent.mentions))
    return replace(intent, act="inform", hints=(APPROVED,) * bool(approving or praise or talk.praised))


def _is_named_as_wrong(talk: Discourse, body: Tokens, mark: str) -> bool:
    """`Stop, that's sugar` finds fault. In `not the keys, it's the carton`, the carton is the right one."""
    ruled_out = talk.last.act == "avoid" and not any(each.pronoun for each in talk.last.mentions)
    if says(body[:3], "still") or (body[0].word == "it" and ruled_out):
        return False
    return talk.correcting or talk.alarmed or (mark == "!" and not says(body, "you", "a", "an"))
