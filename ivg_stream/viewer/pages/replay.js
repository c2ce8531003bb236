// The replay page: one clock, and one or two panes that follow it.

import { button, capital, changed, crumb, fill, get, h, heading, link, notice, onKeys, repeat, seconds, select } from "./dom.js";
import { Pane } from "./pane.js";
import { Sound } from "./sound.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const LIVE_DELAY_MS = 800;
const LIVE_JUMP_MS = 10_000;
const LINGER_MS = 2500;
const KEYS = [["Space", "play"], ["← →", "1 s"], [", .", "one tick"], ["m", "next mistake"], ["n p", "next or last reply"], ["+ −", "zoom"]];
const snap = (ms) => Math.round(ms / 100) * 100;

class Player {
  constructor(signal, live, onMoment) {
    Object.assign(this, { panes: [], ms: 0, speed: 1, zoom: 1, playing: false, following: false, live, onMoment });
    this.toggle = button("Play", () => (this.playing ? this.pause() : this.play()), "primary.toggle");
    this.slider = h("input", { type: "range", min: 0, step: 100, "aria-label": "Time", oninput: () => this.seek(this.slider.valueAsNumber) });
    this.clock = h("span.clock");
    this.liveButton = button([h("span.dot"), "Live"], () => this.rejoin());
    let before = performance.now();
    const frame = (now) => {
      if (this.playing) this.advance(Math.max(0, now - before));
      before = now;
      this.show();
      this.sound?.follow(this);
      if (!signal.aborted) requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
    addEventListener("resize", () => this.scale(), { signal });
  }

  get end() {
    return Math.max(1, ...this.panes.map((pane) => pane.end));
  }

  get running() {
    return this.panes.some((pane) => pane.episode.outcome === "running");
  }

  advance(ms) {
    const behind = this.following && this.running ? this.end - this.ms : 0;
    // On the virtual clock a record can grow faster than it plays.
    if (behind > LIVE_JUMP_MS) this.ms = this.end - LIVE_DELAY_MS;
    // A record grows in steps, and the time spent waiting for one has to be made up.
    const hurry = Math.max(1, behind / LIVE_DELAY_MS);
    this.ms = Math.min(this.end, this.ms + ms * this.speed * hurry);
    if (this.ms < this.end) return;
    if (this.live || this.running) this.following = true;
    else this.pause();
  }

  rejoin() {
    Object.assign(this, { following: true, playing: true, ms: Math.max(0, this.end - LIVE_DELAY_MS) });
  }

  play() {
    if (this.ms >= this.end && !this.running && !this.live) this.ms = 0;
    this.playing = true;
  }

  pause() {
    this.playing = this.following = false;
    this.saveMoment();
  }

  seek(ms) {
    this.ms = Math.max(0, Math.min(this.end, snap(ms)));
    this.following = false;
    this.saveMoment();
  }

  /** Waits for a lull, since browsers limit how often the address may change. */
  saveMoment() {
    clearTimeout(this.saving);
    this.saving = setTimeout(this.onMoment, 150);
  }

  /** Returns whether there was a time to go to. Times snap as `seek` does, or one that rounds down would come up for ever. */
  jump(times, forwards) {
    const sorted = times.map(snap).sort((one, other) => one - other);
    const next = forwards ? sorted.find((ms) => ms > this.ms) : sorted.findLast((ms) => ms < this.ms);
    if (next != null) this.seek(next);
    return next != null;
  }

  scale(zoom = this.zoom) {
    this.zoom = Math.max(1, Math.min(32, zoom));
    this.slider.max = this.end;
    for (const pane of this.panes) pane.scale(this.running ? Math.ceil(this.end / 30_000) * 30_000 : this.end, this.zoom);
    this.shown = null;
  }

  show() {
    const state = `${Math.floor(this.ms / 50)} ${this.playing} ${this.following}`;
    if (state === this.shown) return this.panes.forEach((pane) => pane.draw());
    this.shown = state;
    this.toggle.textContent = this.playing ? "Pause" : "Play";
    this.liveButton.ariaPressed = this.following;
    this.liveButton.hidden = !this.live && !this.running;
    this.slider.value = this.ms;
    this.clock.textContent = `${seconds(this.ms)} / ${seconds(this.end)}`;
    for (const pane of this.panes) pane.show(this.ms);
  }
}

export async function episodePage(root, values, signal, live = false) {
  const { run } = values;
  if (!run || !values.record) throw new Error("this link names no episode. Pick one from a run's list.");
  const sources = [values.record, values.beside].filter(Boolean).map((record) => ({ run, record }));
  const episodes = await Promise.all(sources.map((source) => get("episode", source)));
  const damaged = episodes.find((episode) => episode.problem);
  if (damaged) return void fill(root, crumb(run), heading("This record is damaged"), notice(damaged.problem));
  if (signal.aborted) return;

  const here = (changes) => link("episode", { ...values, t: (Math.floor(player.ms / 100) / 10).toFixed(1), ...changes });
  const player = new Player(signal, live, () => !live && !signal.aborted && history.replaceState(null, "", here()));
  player.panes = episodes.map((episode, at) => new Pane(sources[at], episode, player));
  if (episodes[0].sound) player.sound = new Sound(sources[0], signal);
  const [{ key, task, other_arms, tick_ms }] = episodes;
  const cues = () => player.panes.flatMap((pane) => pane.episode.replay.lanes.mistakes.map((span) => span.start_ms));
  const replies = () => player.panes.flatMap((pane) => pane.episode.replay.conversation).filter((entry) => entry.kind === "assistant").map((entry) => entry.t_ms);
  const nextMistake = () => {
    const times = cues().map((ms) => Math.max(0, ms - 1000));
    if (times.length && !player.jump(times, true)) player.seek(Math.min(...times));
  };
  const copy = button("Copy link", async () => {
    const url = new URL(here(), location.href).href;
    // The clipboard is closed to a page that is served over plain HTTP from another machine.
    await Promise.resolve().then(() => navigator.clipboard.writeText(url)).catch(() => prompt("A link to this moment", url));
    copy.textContent = "Copied";
    setTimeout(() => (copy.textContent = "Copy link"), 1500);
  });
  const compare = select("beside", [["", "One arm only"], ...other_arms.map((row) => [row.record, `Beside ${row.arm}`])], values.beside, (beside) => (location.hash = here({ beside })));
  compare.ariaLabel = "Compare with another arm";
  const speed = select("speed", SPEEDS.map((each) => [each, `${each}×`]), 1, (each) => (player.speed = Number(each)));
  speed.ariaLabel = "Speed";
  const zoom = (label, factor) => Object.assign(button(label, () => player.scale(player.zoom * factor)), { ariaLabel: `Zoom ${factor > 1 ? "in" : "out"}` });
  const mistakeButton = Object.assign(button("Next mistake", nextMistake), { disabled: !cues().length });
  const layout = (episodes.length > 1 ? "pair" : "single") + (episodes[0].size[1] > episodes[0].size[0] ? ".tall" : "");
  fill(
    root,
    heading(key.case, h("span.soft", key.persona, key.repeat > 0 && `, repeat ${key.repeat + 1}`), h("span.push", crumb(run)), other_arms.length > 0 && compare),
    h("p.task.soft", capital(task)),
    h(`.panes.${layout}`, player.panes.map((pane) => pane.element)),
    h(".card.transport", player.toggle, player.slider, player.clock, player.liveButton, speed, player.sound?.element, mistakeButton, zoom("−", 0.5), zoom("+", 2), copy),
    h("p.keys.soft", KEYS.map(([keys, what]) => h("span", h("kbd", keys), what))),
  );
  player.scale();
  player.ms = Math.max(0, Math.min(player.end, Math.round(Number(values.t) * 1000) || 0));
  if (player.running && !values.t) player.rejoin();
  else if (live) player.playing = player.following = true;
  const step = (ms) => () => player.seek(player.ms + ms);
  onKeys(signal, {
    " ": () => player.toggle.click(),
    ArrowLeft: (event) => step(event.shiftKey ? -10_000 : -1000)(),
    ArrowRight: (event) => step(event.shiftKey ? 10_000 : 1000)(),
    ",": step(-Math.max(100, tick_ms)),
    ".": step(Math.max(100, tick_ms)),
    Home: () => player.seek(0),
    End: () => player.seek(player.end),
    m: nextMistake,
    n: () => player.jump(replies(), true),
    p: () => player.jump(replies(), false),
    "+": () => player.scale(player.zoom * 2),
    "=": () => player.scale(player.zoom * 2),
    "-": () => player.scale(player.zoom / 2),
  });
  repeat(signal, 300, async () => {
    for (const pane of player.panes.filter(({ episode }) => episode.outcome === "running")) {
      const episode = await get("episode", pane.source);
      if (!episode.replay || !changed(pane, [episode.replay.end_ms, episode.outcome, episode.quiet_s])) continue;
      pane.update(episode);
      player.scale();
    }
    mistakeButton.disabled = !cues().length;
    return player.running;
  });
  return player;
}

/** Shows the record that grew last, and moves on once that has ended. */
export async function livePage(root, { run }, signal) {
  let [record, player, visit, endedAt] = [null, null, null, 0];
  const note = h("p.soft.live-note", { role: "status" });
  const stage = h("", heading("Waiting for the run's first episode…"));
  fill(root, note, stage);
  signal.addEventListener("abort", () => visit?.abort());
  const look = async () => {
    if (player && (player.running || !player.following)) {
      endedAt = performance.now();
      note.textContent = player.following ? "" : "You have stopped following the run. Press Live, or play to the end, to move on with it.";
      return true;
    }
    const newest = await get("newest", { run });
    if (!newest || signal.aborted) return true;
    if (newest.record === record) {
      note.textContent = "No episode is going on now. This was the last, and the next will show when it starts.";
    } else if (!record || performance.now() - endedAt > LINGER_MS) {
      note.textContent = "";
      visit?.abort();
      visit = new AbortController();
      player = await episodePage(stage, { run, record: (record = newest.record) }, visit.signal, true);
      endedAt = performance.now();
    }
    return true;
  };
  await look();
  repeat(signal, 500, look);
}
