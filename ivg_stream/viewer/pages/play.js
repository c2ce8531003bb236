import { button, field, fill, get, h, heading, link, notice, post, select } from "./dom.js";
import { outcomeCard, playEpisode } from "./game.js";
import { ratingForm } from "./rating.js";

const PARTS = {
  user: ["Play as the user", "Do a task in real time by clicking what you see, while an assistant watches and advises."],
  assistant: ["Play as the assistant", "Watch through a simulated user's camera, and type advice before their mistakes commit."],
};

export async function playPage(root, values, signal) {
  const offers = await get("offers");
  const choice = { part: "user", suite: Object.keys(offers.suites)[0], model: offers.models[0], latency: offers.latencies[0], persona: offers.personas[0], ...values };
  const choose = (problem) => {
    const cases = offers.suites[choice.suite] ?? [];
    if (!cases.includes(choice.case)) choice.case = cases[0];
    const set = (name, value) => {
      choice[name] = value;
      // These two change what else is offered.
      if (name !== "part" && name !== "suite") return;
      choose();
      root.querySelector(`select[name=${name}], [name=${name}]:checked`).focus();
    };
    const pick = (label, name, options) => field(label, select(name, options, choice[name], (value) => set(name, value)));
    const part = ([value, [title, text]]) =>
      h("label.card.padded.part", h("input", { type: "radio", name: "part", value, checked: value === choice.part, onchange: () => set("part", value) }), h("strong", title), h("span.soft", text));
    const latency = h("input", { name: "latency", value: choice.latency, list: "latencies", required: true, maxlength: 200, oninput: () => (choice.latency = latency.value) });
    fill(
      root,
      heading("Play"),
      h(
        "form.setup",
        { onsubmit: (event) => (event.preventDefault(), start()) },
        h(".parts", Object.entries(PARTS).map(part)),
        h(
          ".filters",
          pick("Suite", "suite", Object.keys(offers.suites)),
          pick("Case", "case", cases),
          choice.part === "user" ? [pick("Assistant", "model", offers.models), field("Latency", latency)] : pick("Persona", "persona", offers.personas),
        ),
        h("datalist", { id: "latencies" }, offers.latencies.map((value) => h("option", { value }))),
        problem && notice(problem),
        h("button.primary", "Continue"),
        h("p.soft", "The episode is saved under people/ in this folder, as an ordinary run."),
      ),
    );
  };
  const start = async () => {
    history.replaceState(null, "", link("play", choice));
    const over = await playEpisode(root, choice, PARTS[choice.part][0], signal);
    if (over.problem) return choose(over.problem);
    const { run, record } = over;
    const rating = h("", choice.part === "user" && over.ended && ratingForm(async (marks) => {
      await post("rating", { run, record, marks });
      fill(rating, h("p.card.padded", { role: "status" }, "Your rating is saved."));
    }));
    const onward = h(".pager", h("a.button.primary", { href: link("episode", { run, record }) }, "Watch the replay"), button("Play again", () => choose()));
    fill(root, h(".narrow", outcomeCard(over), rating, onward));
  };
  choose();
}
