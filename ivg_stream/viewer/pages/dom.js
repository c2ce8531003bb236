// Elements are built from nodes and strings, never from markup, so a model's text can only ever be text.

/** `h("a.button", {href}, "Open")`. An attribute that starts with `on` is a listener. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.some(Boolean)) element.classList.add(...classes.filter(Boolean));
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const lastSeen = new WeakMap();

/** Whether `data` differs from what this object was last asked about. */
export function changed(owner, data) {
  const [before, now] = [lastSeen.get(owner), JSON.stringify(data)];
  lastSeen.set(owner, now);
  return before !== now;
}

/** Rebuilds an element only when its data has changed, so that focus and clicks survive a refresh. */
export function refill(element, data, build) {
  if (changed(element, data)) fill(element, build());
}

function query(values) {
  const pairs = Object.entries(values).filter(([, value]) => value !== "" && value != null);
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const link = (page, values = {}) => `#/${page}${query(values)}`;
export const address = (name, values = {}) => `/api/${name}${query(values)}`;

export async function ask(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The viewer does not answer. Is `ivg-stream view` still running?");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const get = (name, values) => ask(address(name, values)).then((response) => response.json());
export const post = (name, body) => ask(address(name), { method: "POST", body: JSON.stringify(body) }).then((response) => response.json());

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Calls `step` again and again, for as long as it returns true and the page is open. */
export async function repeat(signal, ms, step) {
  do await sleep(ms);
  while (!signal.aborted && (await step().catch(() => true)));
}

export const seconds = (ms) => `${(ms / 1000).toFixed(1)}\u00a0s`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** A long name such as an arm's, which may wrap at its joints. */
export const breakable = (name) => name.split(/(?<=[/:])|(?=@)/).map((part) => [part, h("wbr")]);
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
/** Leads back to the run's list, with the filters that it last had. */
export const crumb = (run) => h("a.crumb", { href: sessionStorage.getItem(`list ${run}`) ?? link("run", { run }), title: run }, "← Episodes");
export const legend = (names) => h("p.legend", Object.entries(names).map(([tone, name]) => h("span", { "data-tone": tone }, name)));
export const chip = (tone, text = tone) => h("span.chip", { "data-tone": tone }, text);
export const personChip = (part) => part && chip("person", `a person as the ${part}`);
export const notice = (...children) => h(".notice", { role: "status" }, ...children);
export const field = (label, control) => h("label.field", h("span", label), control);
export const button = (label, onclick, kind = "") => h(`button.${kind}`, { type: "button", onclick }, label);

/** Each option is a value, or a value and its label. */
export function select(name, options, chosen, onchange = () => {}) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  return h(
    "select",
    { name, onchange: (event) => onchange(event.target.value) },
    pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

export function table(headings, rows) {
  const head = h("thead", h("tr", headings.map((heading) => h("th", { scope: "col" }, heading))));
  const cells = (row) => row.map((cell, at) => h("td", { "data-label": headings[at] }, cell));
  return h(".card", h("table", head, h("tbody", rows.map((row) => h("tr", cells(row))))));
}

export function heading(title, ...rest) {
  document.title = `${title} · ivg-stream`;
  return h("header.heading", h("h1", title), ...rest);
}

/** Keys that are typed into a field, or that work a control which the keyboard has reached, are left to it. */
export function onKeys(signal, actions) {
  const isTaken = ({ key, target }) => {
    if (target.matches("input:not([type=range], [type=checkbox], [type=radio])")) return key !== "Escape";
    if (target.matches("select")) return key.length > 1;
    return key === " " ? target.matches("button, summary, input:not([type=range])") : key.startsWith("Arrow") && target.matches("[type=radio]");
  };
  const handle = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (!Object.hasOwn(actions, event.key) || isTaken(event)) return;
    event.preventDefault();
    actions[event.key](event);
  };
  document.addEventListener("keydown", handle, { signal });
  document.addEventListener("click", (event) => event.detail > 0 && event.target.closest("button")?.blur(), { signal, capture: true });
}

/** Runs `action` once at a time, so that a double click does it once. */
export function once(action) {
  let busy = false;
  return async (...values) => {
    if (busy) return;
    busy = true;
    await Promise.resolve(action(...values)).finally(() => (busy = false));
  };
}
