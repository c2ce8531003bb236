// One episode on the replay page: its picture, conversation, timeline and verdicts.

import { address, ask, capital, changed, chip, fill, h, legend, notice, personChip, post, refill, seconds, sleep } from "./dom.js";
import { showReply } from "./reply.js";
import { DIMENSIONS, ratingForm } from "./rating.js";

const LANES = { actions: "Actions", mistakes: "Mistakes", requests: "Requests", speech: "Speech" };
const SPEAKERS = { user: "User", assistant: "Assistant" };
const RETRY_MS = 1000;
const QUIET_S = 10;
const share = (ms) => `calc(${ms} / var(--length) * 100%)`;

export class Pane {
  /** `player` has `seek(ms)`, `pause()` and `scale()`. */
  constructor(source, episode, player) {
    Object.assign(this, { source, player, wanted: 0, drawn: -1, busy: false, passed: -1 });
    const [width, height] = episode.size;
    this.video = episode.video ? h("video", { src: address("video", source), playsinline: true, preload: "auto" }) : null;
    this.canvas = h("canvas", { width, height, role: "img", "aria-label": "What the user sees" });
    this.title = h(".pane-title");
    this.status = h(".status");
    this.caption = h("p.caption");
    const missing = !this.video && episode.no_pictures;
    this.trouble = h("p.trouble", { role: "alert", hidden: true });
    const drawn = (missing) => [missing ? h("p", missing) : this.canvas, this.trouble, this.status, this.caption];
    this.screen = h(".screen", this.video || drawn(missing));
    this.log = h("ol.log", { "aria-label": "Conversation" });
    this.lanes = h(".lanes", { onpointerdown: (event) => this.scrub(event), onpointermove: (event) => this.scrub(event) });
    this.scroller = h(".scroller", this.lanes);
    this.playhead = h(".playhead");
    this.findings = h(".findings");
    this.legend = h(".verdicts");
    const names = h(".lane-names", Object.values(LANES).map((name) => h("span", name)));
    this.element = h("section.pane", this.title, this.screen, h("h2.again", episode.arm), h(".card.talk", this.log), h(".card.timeline", names, this.scroller, this.legend), this.findings);
    // A browser that cannot play the kept video still gets frames drawn from the record.
    this.video?.addEventListener("error", () => {
      this.video = null;
      fill(this.screen, drawn(episode.no_pictures));
    });
    this.update(episode);
  }

  get end() {
    return this.episode.replay.end_ms;
  }

  update(episode) {
    this.episode = episode;
    const { replay, outcome, ending, quiet_s } = episode;
    const quiet = outcome === "running" && quiet_s >= QUIET_S && h("span.soft", `Nothing new for ${quiet_s} s: the model is slow, or the run has stopped.`);
    fill(this.title, h("h2", episode.arm), chip(outcome), outcome !== "success" && ending && h("span.soft", ending), personChip(episode.person), quiet);
    if (changed(this.log, replay.conversation)) {
      const { scrollTop } = this.log;
      this.entries = replay.conversation.map((entry) => [entry.t_ms, this.entry(entry)]);
      fill(this.log, this.entries.length ? this.entries.map(([, element]) => element) : h("li.soft", "Nothing has been said."));
      this.dim();
      this.log.scrollTop = scrollTop;
    }
    this.ruler = h(".ruler");
    const lane = (name) => h(".lane", { "data-lane": name }, replay.lanes[name].map((span) => this.span(span)));
    fill(this.lanes, Object.keys(LANES).map(lane), this.ruler, this.playhead);
    fill(this.findings, replay.findings.map((finding) => this.finding(finding)), this.about(episode));
    fill(this.legend, legend(Object.fromEntries(replay.findings.map(({ outcome }) => [outcome, episode.verdicts[outcome]]))));
  }

  /** Every pane gets the same length and zoom, so that their lanes line up. */
  scale(length, zoom) {
    this.length = length;
    this.lanes.style.setProperty("--length", length);
    this.lanes.style.width = `${zoom * 100}%`;
    const most = (zoom * (this.scroller.clientWidth || 300)) / 70;
    const step = 1000 * ([1, 2, 5, 10, 20, 30, 60, 120, 300].find((each) => length / each / 1000 <= most) ?? 600);
    const marks = Array.from({ length: Math.ceil(length / step - 0.5) }, (_, at) => at * step);
    fill(this.ruler, marks.map((ms) => h("span", { style: { left: share(ms) } }, `${ms / 1000} s`)));
  }

  show(ms) {
    const { lanes } = this.episode.replay;
    const t = Math.min(ms, this.end);
    const now = (spans) => spans.findLast((span) => span.start_ms <= t && t < span.end_ms);
    this.playhead.style.left = share(ms);
    const x = this.playhead.offsetLeft - this.scroller.scrollLeft;
    if (x < 0 || x > this.scroller.clientWidth) this.scroller.scrollLeft += x - this.scroller.clientWidth / 3;
    const [action, mistake] = [now(lanes.actions), now(lanes.mistakes)];
    const request = now(lanes.requests.filter((span) => span.tone === "spoken"));
    const chips = [
      action && action.tone !== "idle" && ["doing", capital(action.text)],
      mistake && ["cue", `Mistake showing: ${mistake.text}`],
      request && ["flight", `Reply on its way: ${seconds(t - request.start_ms)}`],
      t >= this.end && this.episode.ending && [this.episode.outcome, `Ended: ${this.episode.ending}`],
    ].filter(Boolean);
    refill(this.status, chips, () => chips.map((each) => chip(...each)));
    this.caption.textContent = now(lanes.speech)?.text ?? "";
    this.follow(t);
    this.wanted = t - (t % this.episode.tick_ms);
    this.draw();
  }

  follow(t) {
    const passed = this.entries.filter(([ms]) => Math.min(ms, this.end) <= t).length;
    if (passed === this.passed) return;
    this.passed = passed;
    this.dim();
    this.log.scrollTop = passed ? this.entries[passed - 1][1].offsetTop - this.log.clientHeight * 0.55 : 0;
  }

  dim() {
    this.entries.forEach(([, element], at) => element.classList.toggle("ahead", at >= this.passed));
  }

  /** One picture is asked for at a time, and always the newest one wanted. */
  async draw() {
    if (this.video) {
      const time = this.wanted / 1000 + 0.01;
      if (!this.video.seeking && Math.abs(this.video.currentTime - time) > 0.005) this.video.currentTime = time;
      return;
    }
    if (this.busy || this.wanted === this.drawn || this.episode.no_pictures) return;
    this.busy = true;
    const t = (this.drawn = this.wanted);
    try {
      await paint(this.canvas, await (await ask(address("picture", { ...this.source, t }))).blob());
      this.canvas.dataset.t = t;
      this.trouble.hidden = true;
    } catch (error) {
      Object.assign(this.trouble, { hidden: false, textContent: `No picture. ${capital(error.message)}` });
      await sleep(RETRY_MS);
      this.drawn = -1;
    }
    this.busy = false;
  }

  scrub(event) {
    if (event.buttons !== 1 || (event.pointerType === "touch" && event.type === "pointermove")) return;
    const box = this.lanes.getBoundingClientRect();
    this.player.seek(((event.clientX - box.left) / box.width) * this.length);
  }

  open(reply) {
    this.player.pause();
    showReply(this.element, this.source, reply);
  }

  entry({ t_ms, kind, text, reply, note, unspoken }) {
    const onclick = () => {
      this.player.seek(t_ms);
      if (reply != null) this.open(reply);
    };
    const about = [SPEAKERS[kind], seconds(t_ms), note].filter(Boolean).join(" · ");
    return h("li", { "data-kind": kind }, h("button", { type: "button", onclick }, h("small", about), h("span", text), unspoken && [" ", h("s", { title: "Never spoken" }, unspoken)]));
  }

  span({ start_ms, end_ms, text, tone, reply }) {
    const title = `${text} (${seconds(start_ms)} to ${seconds(end_ms)})`;
    const style = { left: share(start_ms), width: share(end_ms - start_ms) };
    const onclick = () => reply != null && this.open(reply);
    return h("span.span", { title, style, onclick, "data-tone": tone, "data-reply": reply }, tone !== "silent" && tone !== "idle" && h("span", text));
  }

  finding({ t_ms, outcome, text, spent }) {
    return h(
      "button.card.finding",
      { type: "button", "data-tone": outcome, onclick: () => this.player.seek(Math.max(0, t_ms - 1000)) },
      h("strong", text),
      h("span.soft", `It began to show at ${seconds(t_ms)}.`, spent.length > 0 && ` Then: ${spent.map(([step, ms]) => `${step} ${seconds(ms)}`).join(", ")}.`),
    );
  }

  about({ goals, marks, degraded, person, outcome }) {
    const rate = async (marks) => {
      await post("rating", { ...this.source, marks });
      this.update({ ...this.episode, marks });
      this.player.scale();
    };
    const unmet = Object.keys(goals).filter((goal) => !goals[goal]);
    return [
      unmet.length > 0 && h(".card.finding", h("strong", "Goals not met"), h("ul.goals.soft", unmet.map((goal) => h("li", capital(goal))))),
      marks && h(".card.finding", h("strong", "The person's rating"), h("span.soft", DIMENSIONS.map(([name], at) => `${name} ${marks[at]}`).join(", "))),
      !marks && person === "user" && ["success", "failure"].includes(outcome) && ratingForm(rate),
      degraded.length > 0 && notice(`Degraded: ${degraded.join("; ")}.`),
    ];
  }
}

export async function paint(canvas, jpeg) {
  const bitmap = await createImageBitmap(jpeg);
  canvas.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
}
