import { address, button, chip, field, fill, get, h, notice, once, post, seconds, select } from "./dom.js";

/** The ids of utterances that answer no request start here, and mean nothing to a reader. */
const UNPOLLED = 1_000_000;

/** Opens all that lies behind one reply. */
export async function showReply(parent, source, reply) {
  const body = h(".reply", h("p.soft", "Loading…"));
  const dialog = h(
    "dialog",
    { "aria-label": "A reply", onclose: () => dialog.remove(), onclick: (event) => event.target === dialog && dialog.close() },
    h("header", h("h2", reply < UNPOLLED ? `Reply ${reply + 1}` : "A spoken reply"), button("Close", () => dialog.close())),
    body,
  );
  parent.append(dialog);
  dialog.showModal();
  try {
    fill(body, sections(source, reply, await get("reply", { ...source, reply })));
  } catch (error) {
    fill(body, notice(error.message));
  }
}

const ACTS = [
  ["do", "Do this"], ["avoid", "Do not do this"], ["warn", "There is a problem"], ["inform", "This is so"],
  ["ask", "A question"], ["stop", "Stop"], ["resume", "Carry on"], ["unclear", "Nothing usable"],
];

/** Lets a person say what a clause really meant. */
function correction(clause, things) {
  const outcome = h("p", { role: "status" });
  const save = once(async (form) => {
    try {
      const { lines } = await post("correction", { ...clause, ...Object.fromEntries(new FormData(form)) });
      fill(outcome, "Saved. ", h("a", { href: address("corrections"), download: "hearing-corrections.jsonl" }, `Export all ${lines} as a hearing test set`));
    } catch (error) {
      fill(outcome, error.message);
    }
  });
  const onsubmit = (event) => (event.preventDefault(), save(event.target));
  const about = [["", "Nothing in particular"], ...things.map((thing) => [thing, thing.replaceAll("_", " ")])];
  return h(
    "details.correction",
    h("summary", "Misheard?"),
    h("form", { onsubmit }, field("It meant", select("act", ACTS)), field("About", select("thing", about)), h("button", "Save")),
    outcome,
  );
}

function sections(source, reply, details) {
  const frame = ({ id, t_ms, scene }) =>
    h("figure", scene == null ? h("img", { src: address("picture", { ...source, frame: id }), alt: `Frame ${id}` }) : h("pre", scene), h("figcaption", `Frame ${id}, at ${seconds(t_ms)}`));
  const clause = ({ t_ms, text, meanings }) =>
    h("li", h("q", text), h("span.soft", ` heard at ${seconds(t_ms)}`), meanings.map(([intent, response]) => h(".chips", h("code", intent), chip(response))),
      correction({ ...source, reply, text }, details.things));
  return [
    h("blockquote", details.text || h("span.soft", "It said nothing.")),
    h(".chips", details.facts.map((fact) => chip("arm", fact))),
    h("h3", "What it saw"),
    h("p.soft", details.frames_note),
    h(".frames", details.frames.map(frame)),
    h("h3", "What the user understood"),
    details.heard.length ? h("ul.heard", details.heard.map(clause)) : h("p.soft", "The user heard none of it."),
    details.actions.length > 0 && h("p", `Because of it, they went to ${details.actions.join(", then ")}.`),
    h("h3", "Raw output"),
    h("pre.raw", details.raw || "(empty)"),
    h("h3", "Prompt"),
    h("p.soft", details.prompt_note),
    details.prompt && h("pre.prompt", details.prompt),
  ];
}
