import { runPage, runsPage } from "./browse.js";
import { capital, fill, get, h, heading, notice } from "./dom.js";
import { playPage } from "./play.js";
import { episodePage, livePage } from "./replay.js";
import { agreementPage, studyPage } from "./study.js";

const PAGES = { "": runsPage, run: runPage, episode: episodePage, live: livePage, play: playPage, study: agreementPage };
let leaving = new AbortController();

async function route() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [name, search] = location.hash.replace(/^#\/?/, "").split("?");
  // Each visit draws into an element of its own, so a slow answer cannot land on a later page.
  const root = h(".page", h("p.soft", "Loading…"));
  fill(document.querySelector("main"), sessionStorage.playing && notice("You left an episode before its end, so it does not count."), root);
  delete sessionStorage.playing;
  try {
    const about = await get("about");
    const sections = about.studying ? [] : [["", "Runs"], ["play", "Play"], about.studied && ["study", "Study"]];
    if (about.studying) document.querySelector(".brand").removeAttribute("href");
    const current = ["play", "study"].includes(name) ? name : "";
    const links = sections.filter(Boolean).map(([page, label]) => h("a", { href: `#/${page}`, "aria-current": page === current && "page" }, label));
    fill(document.querySelector("nav"), links);
    const page = about.studying ? studyPage : Object.hasOwn(PAGES, name) ? PAGES[name] : runsPage;
    await page(root, Object.fromEntries(new URLSearchParams(search)), signal);
  } catch (error) {
    fill(root, heading("This page cannot be shown"), notice(capital(error.message)), h("a", { href: "#/" }, "All runs"));
  }
}

function setTheme(theme) {
  if (theme) document.documentElement.dataset.theme = localStorage.theme = theme;
}

document.querySelector("#theme").addEventListener("click", () => {
  const dark = localStorage.theme ? localStorage.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  setTheme(dark ? "light" : "dark");
});
setTheme(localStorage.theme);
addEventListener("hashchange", route);
route();
