import { address, button, chip, fill, get, h, notice, seconds } from "./dom.js";

/** Opens all that lies behind one reply. */
export async function showEvidence(parent, source, reply) {
  const body = h(".evidence", h("p.soft", "Loading…"));
  const dialog = h(
    "dialog",
    { "aria-label": "A reply", onclose: () => dialog.remove(), onclick: (event) => event.target === dialog && dialog.close() },
    h("header", h("h2", `Reply ${reply + 1}`), button("Close", () => dialog.close())),
    body,
  );
  parent.append(dialog);
  dialog.showModal();
  try {
    fill(body, sections(source, await get("reply", { ...source, reply })));
  } catch (error) {
    fill(body, notice(error.message));
  }
}

function sections(source, evidence) {
  const frame = ({ id, t_ms, scene }) =>
    h("figure", scene == null ? h("img", { src: address("picture", { ...source, frame: id }), alt: `Frame ${id}` }) : h("pre", scene), h("figcaption", `Frame ${id}, at ${seconds(t_ms)}`));
  const clause = ({ t_ms, text, meanings }) =>
    h("li", h("q", text), h("span.soft", ` heard at ${seconds(t_ms)}`), meanings.map(([intent, response]) => h(".chips", h("code", intent), chip(response))));
  return [
    h("blockquote", evidence.text || h("span.soft", "It said nothing.")),
    h(".chips", evidence.facts.map((fact) => chip("arm", fact))),
    h("h3", "What it saw"),
    h("p.soft", evidence.frames_note),
    h(".frames", evidence.frames.map(frame)),
    h("h3", "What the user understood"),
    evidence.heard.length ? h("ul.heard", evidence.heard.map(clause)) : h("p.soft", "The user heard none of it."),
    evidence.actions.length > 0 && h("p", `Because of it, they went to ${evidence.actions.join(", then ")}.`),
    h("h3", "Raw output"),
    h("pre.raw", evidence.raw || "(empty)"),
    h("h3", "Prompt"),
    h("p.soft", evidence.prompt_note),
    evidence.prompt && h("pre.prompt", evidence.prompt),
  ];
}
