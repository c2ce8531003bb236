// A voice episode's soundtrack, which follows the player's clock.

import { address, button, h } from "./dom.js";

const DRIFT_MS = 120;
const SETTLE_MS = 500;

export class Sound {
  constructor(source, signal) {
    this.audio = h("audio", { src: address("sound", source), preload: "auto" });
    this.toggle = button("Mute", () => (this.toggle.textContent = (this.audio.muted = !this.audio.muted) ? "Unmute" : "Mute"));
    this.element = h("span", this.toggle, this.audio);
    this.soughtAt = -Infinity;
    signal.addEventListener("abort", () => this.audio.pause());
  }

  follow({ ms, playing, speed }) {
    const { audio } = this;
    if (!playing || !(ms < audio.duration * 1000)) return audio.pause();
    audio.playbackRate = speed;
    // A seek takes a moment, and another one during it would only stutter.
    const settled = audio.paused || performance.now() - this.soughtAt > SETTLE_MS;
    if (settled && Math.abs(audio.currentTime * 1000 - ms) > DRIFT_MS * speed) {
      audio.currentTime = ms / 1000;
      this.soughtAt = performance.now();
    }
    // A browser refuses to play until the person has clicked on the page.
    if (audio.paused) audio.play().catch(() => {});
  }
}
