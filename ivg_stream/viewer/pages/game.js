// An episode that a person plays, over one WebSocket.

import { button, capital, chip, fill, h, heading, onKeys, refill, seconds } from "./dom.js";
import { paint } from "./pane.js";

const OWN_VALUES = { type: ["Words to type", ".{1,100}"], turn: ["Degrees right", "-?\\d{1,3}"], forward: ["Metres ahead", "-?\\d(\\.\\d{1,2})?"] };
const SWIPE_PIXELS = 40;
const HINTS = {
  user: "Click a thing in the picture, or in the list, to see what you can do with it. Type to talk to the assistant.",
  guided: "You will first watch what you were doing, then ask for help. The assistant has to tell you the rest.",
  assistant: "You get the frames that a model gets, two a second. Use short, plain sentences: speaking them takes time.",
};

const LEAVING = "If you leave now, this episode will not count. Leave?";

/** The briefing is written for the assistant. */
function ownTask({ briefing, guided }) {
  if (guided) return "Do an everyday task at home, with the assistant's help.";
  return capital(briefing.task.replace(/^Help (someone at home to|an? \w+) /, "").replace(/\btheir\b/, "your"));
}

/** Asks before a link or a reload ends the episode. The back button cannot be stopped, so the next page tells of it. */
function guardExits(signal) {
  sessionStorage.playing = true;
  document.querySelector("main > .notice")?.remove();
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
  document.addEventListener("click", (event) => event.target.closest("a[href]") && !confirm(LEAVING) && event.preventDefault(), { signal });
}

/** Resolves with the server's last message, or with a `problem`. */
export function playEpisode(root, choice, title, signal) {
  fill(root, heading(title), h("p.soft", "Building the world…"));
  const socket = new WebSocket(`ws://${location.host}/api/play`);
  const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(typeof message === "string" ? message : JSON.stringify(message));
  const playing = new AbortController();
  let game;
  signal.addEventListener("abort", () => (playing.abort(), socket.close()));
  socket.onopen = () => send(choice);
  return new Promise((resolve) => {
    socket.onclose = () => resolve({ problem: "The connection to the viewer was lost." });
    socket.onmessage = ({ data }) => {
      if (data instanceof Blob) return game.picture(data);
      const message = JSON.parse(data);
      if (message.type === "ready") game = new Game(root, title, choice.part === "assistant", message, send, playing.signal);
      else if (message.type === "problem") resolve({ problem: capital(message.text) });
      else if (message.type === "over") resolve(message);
      else game[message.type](message);
    };
  }).finally(() => {
    playing.abort();
    if (!signal.aborted) delete sessionStorage.playing;
    window.speechSynthesis?.cancel();
  });
}

export function outcomeCard({ ended, void: reason, t_ms }) {
  if (!ended) return h(".card.padded.outcome", heading("The episode is void"), h("p", capital(reason)));
  return h(
    ".card.padded.outcome",
    heading(ended.success ? "The task is done" : "The task failed", chip(ended.success ? "success" : "failure", ended.reason), h("span.soft", `after ${seconds(t_ms)}`)),
    goalList(ended.goals),
  );
}

const goalList = (goals) => h("ul.goals", Object.entries(goals).map(([goal, met]) => h(met ? "li.met" : "li", capital(goal))));
const rules = ({ rules, preferences }) => h("ul", [...rules, ...preferences].map((rule) => h("li", rule)));

class Game {
  constructor(root, title, advising, ready, send, signal) {
    Object.assign(this, { root, title, advising, ready, send, signal, showsRules: advising || !ready.guided });
    const voice = !advising && window.speechSynthesis;
    this.aloud = h("input", { type: "checkbox", checked: Boolean(voice), onchange: () => voice.cancel() });
    this.voice = voice && h("label.check", this.aloud, "Speak the advice aloud");
    const begin = button("Start the clock", () => (send("begin"), (begin.disabled = true)), "primary");
    const hint = advising ? HINTS.assistant : [HINTS.user, ready.guided && ` ${HINTS.guided}`, ready.blind && " In this task you are blind, so there is no picture."];
    fill(root, h(".narrow", heading(title), h(".card.padded", h("h2", advising ? "Your briefing" : "Your task"), h("p", this.task(ready.briefing)), this.showsRules && rules(ready.briefing)), h("p", hint), h(".pager", begin, this.voice)));
    begin.focus();
  }

  task(briefing) {
    return this.advising ? briefing.task : ownTask({ ...this.ready, briefing });
  }

  begun({ briefing, limit_ms }) {
    guardExits(this.signal);
    const { advising, ready, send } = this;
    const [width, height] = ready.size;
    this.limit = limit_ms;
    this.canvas = h("canvas", { width, height, role: "img", "aria-label": "What the user sees" });
    if (!advising) {
      this.canvas.classList.add("pickable");
      this.canvas.onpointerdown = (event) => (this.pressedY = event.clientY);
      this.canvas.onclick = this.canvas.oncontextmenu = (event) => this.point(event);
      this.canvas.onpointerup = (event) => (this.swiped = this.swipe(this.pressedY - event.clientY));
    }
    [this.status, this.caption, this.clock] = [h(".status"), h("p.caption"), h("span.clock.push")];
    [this.actions, this.moves, this.things, this.goals] = [h(".choices.menu"), h(".choices"), h(".choices.things"), h("")];
    this.log = h("ol.log", { role: "log", "aria-label": "Conversation" });
    const words = h("input", { name: "words", maxlength: 500, autocomplete: "off", "aria-label": "What to say", placeholder: advising ? "Your advice" : "Say something" });
    const onsubmit = (event) => {
      event.preventDefault();
      send({ type: "say", text: words.value });
      words.value = "";
      if (!advising) words.blur();
    };
    const done = advising && ready.guided && button("It's done", () => send({ type: "say", done: true }));
    const giveUp = !advising && button("Give up", () => confirm("Give up? The task will count as failed.") && send({ type: "do", give_up: true }));
    this.finder = h("input", { name: "find", autocomplete: "off", "aria-label": "Find a thing", placeholder: "Find a thing (f)", oninput: () => this.filterThings() });
    const pickFirst = (event) => {
      event.preventDefault();
      this.things.querySelector("button:not([hidden])")?.click();
      this.finder.blur();
    };
    const list = h(".card.padded.around", h("form", { onsubmit: pickFirst }, h("span.soft", ready.blind ? "In reach" : "Things"), this.finder), this.things);
    const row = (label, element) => [h("span.soft", label), element];
    const screen = h(".screen", ready.blind ? h("p.dark", "You cannot see. Listen, and feel for what is within reach.") : this.canvas, this.status, this.caption);
    fill(
      this.root,
      heading(this.title, this.clock, this.voice, giveUp),
      h("p.task", this.task(briefing)),
      h(
        height > width ? ".game.tall" : ".game",
        screen,
        !advising && h(".card.padded.controls", row("Do", this.actions), row("Move", this.moves)),
        h(".side", h(".card.talk", this.log), h("form.say", { onsubmit }, words, h("button.primary", "Say"), done), !advising && list),
        h(".card.padded.aims", this.goals, this.showsRules && h("details", { open: advising }, h("summary", "Rules"), rules(briefing))),
      ),
    );
    this.clearMenu();
    if (advising) return words.focus();
    const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [digit, () => this.actions.querySelectorAll(":scope > button")[digit - 1]?.click()]);
    const stop = (event) => {
      if (event.target.matches("input")) event.target.blur();
      this.order(null);
    };
    onKeys(this.signal, { ...Object.fromEntries(digits), Escape: stop, "/": () => words.focus(), f: () => this.finder.focus() });
  }

  filterThings() {
    const wanted = this.finder.value.trim().toLowerCase();
    for (const each of this.things.children) each.hidden = !each.textContent.toLowerCase().includes(wanted);
  }

  point(event) {
    event.preventDefault();
    if (this.swiped) return;
    const box = this.canvas.getBoundingClientRect();
    const within = (share) => Math.max(0, Math.min(0.999, share));
    this.direct = event.type === "click";
    this.send({ type: "point", x: within((event.clientX - box.left) / box.width), y: within((event.clientY - box.top) / box.height) });
  }

  /** A drag up or down scrolls, in a world that can. */
  swipe(pixels) {
    const scroll = Math.abs(pixels) > SWIPE_PIXELS && this.offered?.find(({ label }) => label === (pixels > 0 ? "scroll down" : "scroll up"));
    if (scroll) this.order(scroll.command);
    return Boolean(scroll);
  }

  order(command) {
    this.send({ type: "do", command });
    this.clearMenu();
  }

  clearMenu() {
    fill(this.actions, h("span.soft", "Choose a thing."));
  }

  /** Buttons for the options, and a field for each verb whose value a person may write. */
  choices(options, numbered) {
    const own = new Map(options.filter(({ command }) => OWN_VALUES[command.verb]).map(({ command }) => [command.verb, command]));
    const form = (command) => {
      const [label, pattern] = OWN_VALUES[command.verb];
      const input = h("input", { pattern, required: true, placeholder: label, "aria-label": label });
      return h("form.own", { onsubmit: (event) => (event.preventDefault(), this.order({ ...command, value: input.value }), event.target.reset()) }, input, h("button", capital(command.verb)));
    };
    return [
      options.filter(({ command }) => command.verb !== "type" || command.value).map(({ command, label }, at) => button([numbered && at < 9 && h("kbd", at + 1), capital(label)], () => this.order(command))),
      [...own.values()].filter(({ verb }) => verb === "type" || this.ready.blind).map(form),
    ];
  }

  menu({ thing, options, obstacles }) {
    // On a screen, a click is a tap. The other button, or the list, gives the whole menu.
    if (this.direct && ["tap", "press"].includes(options[0]?.command.verb)) return this.order(options[0].command);
    const reasons = obstacles.map(([label, reason]) => h("span.soft.obstacle", h("s", capital(label)), ` ${reason}`));
    fill(this.actions, this.choices(options, true), reasons, !options.length && !reasons.length && h("span.soft", "You can do nothing with that just now."));
    if (thing === "keyboard" || (thing === "field" && this.direct)) this.actions.querySelector("input")?.focus();
  }

  panel({ things, holding, moves, in_mind, goals, prologue }) {
    const touch = (thing) => () => {
      [this.direct, this.finder.value] = [false, ""];
      this.filterThings();
      this.send({ type: "touch", thing });
    };
    Object.assign(this, { holding, prologue, offered: moves });
    const inMind = in_mind.map(({ command, label }) => button(`On your mind: ${label}`, () => this.order(command), "primary"));
    refill(this.moves, [moves, in_mind], () => [inMind, button("Stop", () => this.order(null)), this.choices(moves, false)]);
    // Buttons that stay in place keep the keyboard's focus, and cannot slip from under a click.
    refill(this.things, things.map(([id, name]) => [id, name]), () => things.map(([id, name]) => button(name, touch(id))));
    things.forEach(([, , inView], at) => this.things.children[at].classList.toggle("unseen", !inView));
    this.filterThings();
    refill(this.goals, goals, () => goalList(goals));
  }

  tick({ t_ms, doing, hung }) {
    this.clock.textContent = `${Math.floor(t_ms / 1000)} s of ${Math.round(this.limit / 1000)} s`;
    const chips = [this.prologue && chip("flight", "Watch: this is what you were doing"), doing && chip("doing", capital(doing)), this.holding && chip("doing", `Holding: ${this.holding}`), hung && chip("late", "The assistant is not answering")];
    fill(this.status, chips);
    if (t_ms > this.captionUntil) this.caption.textContent = "";
  }

  line({ t_ms, kind, text }) {
    const speaker = kind === "world" ? "" : (kind === "assistant") === this.advising ? "You" : capital(kind);
    this.log.append(h("li", { "data-kind": kind }, h("", h("small", [speaker, seconds(t_ms)].filter(Boolean).join(" · ")), h("span", text))));
    this.log.scrollTop = this.log.scrollHeight;
    if (speaker === "You") return;
    this.caption.textContent = text;
    this.captionUntil = t_ms + 2000 + 60 * text.length;
    if (kind === "assistant" && this.aloud.checked) {
      speechSynthesis.cancel();
      speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en" }));
    }
  }

  async picture(jpeg) {
    if (this.painting) return;
    this.painting = true;
    await paint(this.canvas, jpeg).finally(() => (this.painting = false));
    this.canvas.dataset.t = "shown";
  }
}
