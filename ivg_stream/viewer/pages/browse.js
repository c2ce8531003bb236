import { address, breakable, button, chip, count, field, fill, get, h, heading, legend, link, notice, onKeys, personChip, refill, repeat, seconds, select, table } from "./dom.js";

const OUTCOMES = ["success", "failure", "played", "void", "running", "interrupted", "damaged", "unplayed"];

export async function runsPage(root, _, signal) {
  const draw = async () => {
    const runs = await get("runs");
    refill(root, runs, () => [heading("Runs"), runs.length ? h(".runs", runs.map(runCard)) : welcome()]);
    return true;
  };
  await draw();
  repeat(signal, 3000, draw);
}

function welcome() {
  return h(
    ".card.padded",
    h("h2", "No runs here yet"),
    h("p", "Make one with ", h("code", "ivg-stream demo"), " and it will appear. Or step into a world yourself."),
    h("a.button.primary", { href: link("play") }, "Play"),
  );
}

function runCard(run) {
  if (run.problem) return h(".card.padded.run", h("h2", run.title), chip("damaged"), h("p.soft", run.problem));
  const began = run.began && new Date(run.began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return h(
    "a.card.padded.run",
    { href: link("run", { run: run.name }) },
    h("h2", run.title),
    h("p.soft", [count(run.planned, "episode"), run.suites.join(", "), began].filter(Boolean).join(" · ")),
    h(".chips", personChip(run.person), run.arms.slice(0, 6).map((arm) => chip("arm", arm)), run.arms.length > 6 && `and ${run.arms.length - 6} more`),
  );
}

export async function runPage(root, values, signal) {
  let run = await get("run", values);
  const [problems, arms, list] = [h(""), h(""), h("")];
  const draw = () => {
    if (run.whole) values.page = run.page || "";
    if (!signal.aborted && location.hash !== link("run", values)) history.replaceState(null, "", link("run", values));
    sessionStorage.setItem(`list ${run.name}`, link("run", values));
    refill(problems, run.problems, () => run.damaged > 0 && damage(run));
    refill(arms, run.tallies ?? run.indexed, () => armCards(run));
    refill(list, [run.rows, run.matching, run.whole], () => episodes(run, values, turn));
  };
  const load = async () => {
    const asked = values;
    const answer = await get("run", asked);
    if (asked !== values || signal.aborted) return true;
    run = answer;
    draw();
    return true;
  };
  const change = (changes) => {
    values = { ...values, page: "", ...changes };
    load();
  };
  const turn = (by) => {
    const page = run.page + by;
    if (page >= 0 && page * run.page_size < run.matching) change({ page: page || "" });
  };
  const filter = (label, name, options) => field(label, select(name, [["", "All"], ...options], values[name], (value) => change({ [name]: value })));
  fill(
    root,
    heading(run.title, personChip(run.person), h("a.button.push", { href: address("report", { run: run.name }) }, "Report"), h("a.button", { href: link("live", { run: run.name }) }, "Watch live")),
    problems,
    arms,
    h(
      ".filters",
      filter("Arm", "arm", run.arms),
      filter("Outcome", "outcome", OUTCOMES),
      filter("Verdict", "verdict", Object.entries(run.verdicts)),
      filter("Case", "case", run.cases),
      filter("Persona", "persona", run.personas),
    ),
    list,
  );
  draw();
  onKeys(signal, { ArrowLeft: () => turn(-1), ArrowRight: () => turn(1) });
  repeat(signal, 300, async () => (await load()) && !run.whole).then(() => repeat(signal, 2500, load));
}

function damage(run) {
  const more = run.damaged - run.problems.length;
  return notice(
    h("strong", `${count(run.damaged, "damaged record")}. The rest are shown.`),
    h("ul", run.problems.map((problem) => h("li", problem)), more > 0 && h("li", `and ${more} more`)),
  );
}

function armCards(run) {
  const sum = (counts) => Object.values(counts).reduce((total, each) => total + each, 0);
  const bar = (counts, order) => h(".bar", order.map((tone) => counts[tone] > 0 && h("span", { "data-tone": tone, title: `${run.verdicts[tone] ?? tone}: ${counts[tone]}`, style: { flex: counts[tone] } })));
  const figures = ({ outcomes, verdicts, false_alarms, misled }) => {
    const others = OUTCOMES.slice(3).filter((name) => outcomes[name]).map((name) => `, ${outcomes[name]} ${name}`);
    const { success = 0, failure = 0, played = 0 } = outcomes;
    const simulated = success + failure > 0 || !played;
    const saved = !played ? " mistakes prevented" : simulated ? " mistakes prevented or warned of in time" : " mistakes warned of in time";
    return [
      h("p", simulated ? [h("strong", `${success} of ${success + failure}`), " succeeded"] : [h("strong", count(played, "recording")), " played, with the loop open"], others),
      bar(outcomes, OUTCOMES),
      h("p", sum(verdicts) ? [h("strong", `${(verdicts.prevented ?? 0) + (verdicts.warned ?? 0)} of ${sum(verdicts)}`), saved] : "No mistakes to judge"),
      bar(verdicts, Object.keys(run.verdicts)),
      h(false_alarms || misled ? "p.harm" : "p", h("strong", count(false_alarms, "false alarm")), misled > 0 && `, and misled the person in ${count(misled, "episode")}`),
    ];
  };
  const waiting = () => [h("p", "Reading records…"), h(".bar"), h("p", `${run.indexed} of ${run.planned}`), h(".bar")];
  const seen = Object.entries(run.verdicts).filter(([tone]) => run.tallies?.some(({ verdicts }) => verdicts[tone]));
  return [
    h(".arms", run.arms.map((arm, at) => h(".card.padded.arm", h("h2", breakable(arm)), run.tallies ? figures(run.tallies[at]) : waiting()))),
    legend(Object.fromEntries(seen)),
  ];
}

function episodes(run, values, turn) {
  const partial = !run.whole && (values.outcome || values.verdict);
  if (!run.matching) return h("p.card.padded.soft", partial ? "Reading records…" : "No episode matches these filters.");
  const cells = (row) => {
    const name = row.key.case + (row.key.repeat ? ` (repeat ${row.key.repeat + 1})` : "");
    return [
      row.record ? h("a.cover", { href: link("episode", { run: run.name, record: row.record }) }, name) : name,
      row.key.persona,
      breakable(row.arm),
      [chip(row.outcome), row.outcome !== "success" && row.ending && h("span.soft", ` ${row.ending}`)],
      row.verdicts.length > 0 && h(".chips", row.verdicts.map((verdict) => chip(verdict, run.verdicts[verdict]))),
      row.world_ms > 0 && h("span.whole", seconds(row.world_ms)),
    ];
  };
  const first = run.page * run.page_size;
  const [back, on] = [button("Previous", () => turn(-1)), button("Next", () => turn(1))];
  [back.disabled, on.disabled] = [!first, first + run.page_size >= run.matching];
  return [
    table(["Case", "Persona", "Arm", "Outcome", "Verdicts", "Length"], run.rows.map(cells)),
    h(".pager", h("span.soft", `${first + 1} to ${first + run.rows.length} of ${count(run.matching, "episode")}${partial ? " so far" : ""}`), run.matching > run.page_size && [back, on]),
  ];
}
