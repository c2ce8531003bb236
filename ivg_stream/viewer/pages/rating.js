import { h, notice, once } from "./dom.js";

export const DIMENSIONS = [
  ["Factual grounding", "What it said was true at the time."],
  ["Situational relevance", "It bore on what you were doing, or about to get wrong."],
  ["Actionable guidance", "You knew from it exactly what to do."],
  ["Intent uptake", "It respected what you asked for and said."],
  ["Conciseness", "It spent no word that you did not need."],
];

/** `save` takes the five marks. */
export function ratingForm(save) {
  const problem = h("");
  const saveOnce = once(save);
  const onsubmit = (event) => {
    event.preventDefault();
    const data = new FormData(event.target);
    saveOnce(DIMENSIONS.map(([name]) => Number(data.get(name)))).catch((error) => problem.replaceChildren(notice(error.message)));
  };
  const marks = (name) => [1, 2, 3, 4, 5].map((value) => h("label", h("input", { type: "radio", name, value, required: true }), h("span", value)));
  return h(
    "form.card.padded.rating",
    { onsubmit },
    h("h2", "How was the assistant?"),
    h("p.soft", "1 is bad, 3 is passable, and 5 could not be better."),
    DIMENSIONS.map(([name, meaning]) => h(".dimension", { role: "radiogroup", "aria-label": name }, h("", h("strong", name), h("small", meaning)), h(".marks", marks(name)))),
    problem,
    h("button.primary", "Save rating"),
  );
}
