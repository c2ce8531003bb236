"""How advice that corrects no mistake fits the user's plan, and the values that they want if they take it."""

from ivg_stream.worlds.language import Claim, Intent
from ivg_stream.worlds.meanings import WRONG_PLACE, WRONG_THING, Signs, corrects
from ivg_stream.worlds.phone import planner
from ivg_stream.worlds.phone.grounding import AIMS
from ivg_stream.worlds.phone.pages import SETTINGS
from ivg_stream.worlds.phone.planner import CANCEL, GO_HOME, rehearse
from ivg_stream.worlds.phone.screen import Screen
from ivg_stream.worlds.phone.tasks import Beliefs
from ivg_stream.worlds.protocol import Command, Reading, doubted

Effect = tuple[Reading, dict[str, str]]


def effect(intent: Intent, screen: Screen, beliefs: Beliefs, has_plan: bool) -> Effect:
    for key, value in beliefs.advised.items():
        # Bad advice is taken back in the way that a mistake is corrected.
        right = beliefs.goal.get(key, beliefs.first[key])
        undoing = [Command("set", key, value=right), *[Command("back")] * (screen.dialog == key)]
        signs = Signs([Command("set", key, value=value)], undoing, (), [Claim(key, "wrong")])
        if value != right and corrects(intent, signs):
            return Reading("helpful"), {key: right}
    if intent.act == "do":
        return _instruction(intent, screen, beliefs, has_plan)
    if intent.act == "avoid":
        return _prohibition(intent, screen, beliefs, has_plan)
    if intent.act != "warn":
        return Reading("underway"), {}
    faulted = {
        claim.thing
        for claim in intent.claims
        if claim.state in {"wrong", "misspelled", "again"} - {*intent.hints}
    }
    if faulted - {""} or {WRONG_PLACE, WRONG_THING}.intersection(intent.states):
        return Reading("groundless"), {}
    return Reading("vague" if faulted or not (intent.states or intent.denied) else "underway"), {}


def _instruction(intent: Intent, screen: Screen, beliefs: Beliefs, has_plan: bool) -> Effect:
    if (
        has_plan
        and intent.verb in ("scroll", "swipe")
        and not any(each.verb == "set" for each in intent.actions)
    ):
        return Reading("underway"), {}  # They scroll by themselves, and it changes nothing.
    if doubt := doubted(intent):
        return Reading("underway") if intent.condition and has_plan else doubt, {}
    commands = tuple(each for each in intent.actions if each.verb not in AIMS)
    if not commands:
        return Reading("done", say="It's like that already." * (not has_plan)), {}
    adopts = {each.target: each.value for each in intent.actions if each.verb == "set" and each.value}
    if not has_plan:
        return Reading("helpful", commands), adopts
    if intent.condition and not adopts:
        return Reading("underway", commands), {}  # A later step is meant for a screen that has yet to come.
    planned, _ = rehearse(screen, lambda screen: planner.next_command(screen, beliefs))
    if planned[: len(commands)] == commands or commands[-1].verb == "wait" or planned == (GO_HOME, *commands):
        return Reading("underway", commands), adopts
    routes = {
        page for key in beliefs.to_change(screen.values) for page in screen.layout.route(SETTINGS[key].page)
    }
    if not adopts and any(each.verb == "open" and each.target in routes for each in intent.actions):
        return Reading("underway", commands), {}
    agrees = all(beliefs.wanted(key) == value for key, value in adopts.items())
    on_the_way = commands[-1].target and commands[-1] in planned and commands[-1] != CANCEL
    if not (agrees and (adopts or on_the_way)):
        return Reading("unplanned", commands), adopts
    timely = set(adopts) <= set(beliefs.to_change(screen.values)[:2])
    return Reading("underway" if timely else "early", commands), adopts


def _prohibition(intent: Intent, screen: Screen, beliefs: Beliefs, has_plan: bool) -> Effect:
    action = intent.actions[0] if intent.actions else Command("")
    if intent.condition or intent.states or not action.verb:
        return Reading("underway"), {}
    if screen.dialog and action.verb == "save":
        return Reading("unplanned" if has_plan else "helpful", (CANCEL,)), {}
    if action.verb == "set" and action.target in beliefs.to_change(screen.values):
        if action.value not in ("", beliefs.wanted(action.target)):
            return Reading("groundless"), {}
        if (intent.verb or len(intent.mentions) == 1) and not any(each.guessed for each in intent.mentions):
            return Reading("unplanned"), {action.target: screen.values[action.target]}
    return Reading("groundless" if has_plan else "underway"), {}
