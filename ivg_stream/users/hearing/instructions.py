"""Reads commands, however they are wrapped or negated."""

from msgspec.structs import replace

from ivg_stream.users.hearing import english, grammar, problems
from ivg_stream.users.hearing.discourse import Discourse
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.phrases import context_of
from ivg_stream.users.hearing.splitter import core
from ivg_stream.users.hearing.tokens import Tokens, says
from ivg_stream.worlds.language import Act, Condition, Intent

_ELLIPTIC_QUESTION = Pattern("""
    need | want | see | got | have | smell | notice | hear | ready | any | anything | remember | think
    | feel | like | <G>
""")
_GERUND_SUBJECT = Pattern("<G> ((?!that|which|it|they) _){1,6} (is|was|would|will|might)")
_DENIAL = Pattern("did? not | no (?=<T>)")
_LETS = Pattern("let | letting | allow | (leave (?=_{1,4} (unattended|on $|open|running|<G>)))")
_OFF = Pattern("<T> off now? ($|,)")
_LINGERING = Pattern("(sit|stay|cook|go) _{0,4} (any|much) (longer|more)")
_PREVENTS = Pattern("(stop|keep|prevent|save) _{1,4} from")
_STAYS_OUT = Pattern("""
    (does|do) not ((go|get|end up) (in|into|on|onto|near|anywhere)|get added)
    | (is|are) not (added|used|included)
    | (is|are|gets|get) (left (out|off)|kept (out|off|away)|omitted|skipped)
    | stays (out|off|away) (of|from|$det)
""")
_PURPOSE = Pattern("""
    (in order)? to (avoid|prevent|keep|stop|ensure|make sure|be safe|save) | for (safety|even|better)
""")
_NONE_OF = Pattern("<V> (it with)? $adv* (no more?|none of|zero|less|fewer) $det? <A>* <T>")
_GO_AND = Pattern("go (?!<F>|back|left|right|forward) <V> (it|them|the|your)")
_TOOL_FIRST = Pattern("use (?P<it>$det? <A>* <T>) to <V> (it|them|$det)")
_SAME_TIME = Pattern("(in|after) (about|around|another|roughly|approximately|just|like)* (<N>|a|an)")
_DELAY = Pattern("later | afterwards | in a (bit|while|moment) | at the end")


def read_instruction(talk: Discourse, body: Tokens, mark: str, link: str) -> list[Intent]:
    """Peel off the frames, as in `you really shouldn't | forget to | flip it`."""
    if _GERUND_SUBJECT.starts(body):
        return []
    if _OFF.starts(body) and (off := _keep_as_it_is(talk, body)):  # `Oven off, and plate it.`
        return [replace(off, act="do", verb=talk.named_verb("turn", "off"))]
    rest, framed, refusals = body, False, 0
    while rest:
        urge, refuse = grammar.URGE.starts(rest), grammar.REFUSE.starts(rest)
        refuse = refuse or (_DENIAL.starts(rest) if framed else 0)
        if not urge and not refuse:
            break
        if framed and (grammar.RESUME.covers(rest) or grammar.STOP.covers(rest)):
            break
        refusals += refuse > urge
        halts = rest[0].word in ("stop", "quit") and refusals == 1
        rest, framed = core(rest[max(urge, refuse) :]) or rest[max(urge, refuse) :], True
        if halts and rest:
            talk.alarmed = talk.correcting = True
            return [Intent("stop"), read_command(talk, "avoid", rest)]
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
            return [replace(talk.content(rest[size:]), act="warn")]
    elif size := grammar.REJECTION.starts(body):
        if (
            grammar.FINITE.find(body)
            or says(body, "visible", "detected", "sight")
            or any(t.has("H") for t in body)
        ):
            return []
        talk.correcting = True
        early = ("early",) * says(body, "yet", "now")
        if (
            body[0].word == "no"
            and says(body[-1:], "it", "yet")
            and "missing" in problems.general_states(body)
        ):
            return []
        return [replace(read_command(talk, "avoid", body[size:]), states=early)]
    elif (
        not (grammar.IMPERATIVE.starts(body) or grammar.UNCHANGED.starts(body))
        or grammar.QUESTION.starts(body)
        or (mark == "?" and _ELLIPTIC_QUESTION.starts(body))
    ):
        return []
    elif link == "or" and talk.last.act == "avoid":
        negative = True
    return _directive(talk, rest, negative)


def _directive(talk: Discourse, rest: Tokens, negative: bool) -> list[Intent]:
    if _GO_AND.starts(rest):
        rest = rest[1:]
    negative |= _NONE_OF.starts(rest) > 0
    if not negative and _TOOL_FIRST.starts(rest) and (tool := _TOOL_FIRST.find(rest)):
        means = tuple(replace(each, relation="with") for each in talk.content(rest[tool]).mentions)
        if (deed := read_command(talk, "do", rest[tool.stop + 1 :])).verb and deed.objects:
            return [replace(deed, mentions=(*deed.mentions, *means))]
    if not negative and rest[0].word in ("leave", "keep") and (kept := _keep_as_it_is(talk, rest[1:])):
        return [kept]
    for leaving in (grammar.UNCHANGED, grammar.LEAVE_OUT):
        if leaving.starts(rest):
            if (
                talk.last.act == "do"
                and rest[1].word in ("it", "them")
                and rest[-1].word in ("it", "them", "there")
            ):
                return [Intent("inform")]  # After a step, `leave it there` only says to let go.
            end = leaving.find(rest) or slice(0, 0)
            intent = read_command(talk, "do" if negative else "avoid", rest[1 : end.start or None])
            return [
                replace(intent, states=("early",))
                if says(rest[-1:], "now", "later", "last", "end")
                else intent
            ]
    if (negative and _LETS.starts(rest)) or (not negative and _PREVENTS.starts(rest)):
        guarded = talk.content(rest[1:])
        if negative and _LINGERING.find(rest) and guarded.mentions and (verb := talk.named_verb("remove")):
            return [Intent("do", verb, guarded.mentions)]
        if feared := guarded.states + guarded.denied:
            return [Intent("do", talk.named_verb("check"), guarded.mentions, denied=feared)]
    # On a screen, `change` and `switch it from` set a value.
    swaps = not (negative or talk.named_verb(rest[0].word) == "set" or says(rest[2:], "from"))
    if swaps and grammar.SWAP.starts(rest) and (span := grammar.SWAP.find(rest)):
        old = read_command(talk, "avoid", rest[1 : span.start])
        new = read_command(talk, "do", rest[span.stop :])
        if rest[span.start].word == "for" and (rest[0].word in ("substitute", "sub") or rest[1].word == "in"):
            old, new = replace(new, act="avoid"), replace(old, act="do")
        if old.mentions and new.objects:
            plain = [tuple(replace(m, relation="") for m in each.mentions[:1]) for each in (old, new)]
            new = replace(new, verb=talk.named_verb("use"), mentions=plain[1])
            return [replace(old, mentions=plain[0]), new]
    if not rest[0].has("VG") and (finite := grammar.FINITE.find(rest)) and finite.start:  # `the pan is hot`
        if negative != bool(_STAYS_OUT.starts(rest[finite.start :])):  # `avoid the pan that is hot`
            return [read_command(talk, "avoid", rest[: finite.start])]
        wanted = talk.content(rest)
        verb = "" if rest[finite.start].word in ("goes", "go") else talk.named_verb("check")
        deeds = (talk.content(rest, at).verb for at in range(finite.stop, len(rest)) if rest[at].has("D"))
        verb = next((each for each in deeds if each in ("cut", "cook")), verb)  # `Make sure it's cooked.`
        state = rest[-1].word if rest[-1].word in ("on", "off", "open", "closed", "shut") else ""
        check = Intent("do", verb, wanted.mentions, amount=wanted.amount, value=state)
        return [check] if wanted.mentions else [Intent("inform")]
    intent = read_command(talk, "avoid" if negative else "do", rest)
    about_talk = not intent.value and any(token.word in english.META for token in rest)
    pointing = any(each.pronoun for each in intent.mentions)
    usable = negative or intent.verb or intent.direction or intent.value or pointing
    if not intent.objects and (about_talk or not (usable or (rest[0].has("V") and intent.mentions))):
        return [Intent("unclear")]
    return [intent]


def _keep_as_it_is(talk: Discourse, rest: Tokens) -> Intent | None:
    """`Leave the lamp on` forbids turning it off. `Leave the onion off` is about no switch."""
    if not ((state := grammar.KEPT.find(rest)) and state.start):
        return None
    thing, undoing = rest[: state.start], grammar.UNDOING[rest[state.stop - 1].word].split()
    context = context_of(thing, talk.vocabulary)
    if talk.topic and thing[0].word in ("it", "them"):
        context.add(talk.topic.name)
    switched = any(
        each.words == ("on",) and each.fits(context) for each in talk.vocabulary.states.get("on", ())
    )
    if not (verb := talk.named_verb(*undoing)) or (undoing[0] == "turn" and not switched):
        return None
    return replace(talk.content(thing, command=True), act="avoid", verb=verb)


def read_command(talk: Discourse, act: Act, rest: Tokens) -> Intent:
    if not rest:
        return Intent(act)
    if (purpose := _PURPOSE.find(rest)) and purpose.start > 1:
        rest = rest[: purpose.start]
    verbal = rest[0].has("VGU") and not rest[0].has("F")
    if rest[0].has("T") or (rest[0].has("U") and not grammar.IMPERATIVE.starts(rest)):
        verbal = len(rest) > 1 and grammar.IMPERATIVE.starts(rest) > 0
    elif rest[0].word in ("back", "do", "have", "let"):
        verbal = True
    intent = talk.content(rest, 0 if verbal else None, command=True)
    general = [name for name in problems.general_states(rest) if name == "again" and act == "avoid"]
    if act == "avoid" and (says(rest, "yet") or grammar.EARLY.find(rest)):
        general.append("early")
    condition = None
    if intent.unit == "s" and _SAME_TIME.find(rest):
        condition = Condition("after", delay_ms=round(intent.amount * 1000))
    elif _DELAY.find(rest):
        condition = Condition("after")
    choice = act == "do" and len(intent.mentions) > 1 and says(rest, "or")
    return replace(
        intent, act=act, states=(*intent.states, *general), condition=condition, alternative=choice
    )
