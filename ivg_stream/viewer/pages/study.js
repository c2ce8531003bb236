import { button, count, fill, get, h, heading, link, notice, once, post, table } from "./dom.js";
import { outcomeCard, playEpisode } from "./game.js";
import { DIMENSIONS, ratingForm } from "./rating.js";

const letter = (round) => `Assistant ${"ABCDEF"[round]}`;

/** What a participant sees. Their code is in the address, so a reload goes on from where they were. */
export async function studyPage(root, values, signal) {
  let { code = "" } = values;
  const page = (...children) => fill(root, h(".narrow", ...children));
  const take = async (step, before) => {
    const progress = await post("study", { code, ...step });
    code = progress.code ?? "";
    history.replaceState(null, "", link("", { code }));
    steps[progress.step](progress, before);
  };
  const go = once((step) => take(step).catch((error) => root.append(notice(error.message))));
  const act = (step) => (event) => event.detail < 2 && go(step);
  const steps = {
    enrol: () => page(
      heading("Try some assistants"),
      h("p", "You will do a short task several times, each time with another assistant watching and advising you. After each round you rate it, and at the end you pick the one that you liked best."),
      h("p.soft", "What you do and type in each round is recorded, with your ratings. Your name is not asked for."),
      button("Take part", act({ enrol: true }), "primary"),
    ),
    play: ({ played, rounds }, before) => page(
      before,
      heading(`Round ${played + 1} of ${rounds}`),
      h("p", `${letter(played)} will advise you.`),
      button("Continue", async (event) => {
        if (event.detail > 1) return;
        const over = await playEpisode(root, { code }, `Round ${played + 1}: ${letter(played)}`, signal);
        if (!signal.aborted) take({}, over.problem ? notice(over.problem) : outcomeCard(over)).catch((error) => page(notice(error.message)));
      }, "primary"),
    ),
    rate: ({ played }, before) => page(before ?? heading(letter(played - 1)), ratingForm((marks) => take({ marks }))),
    choose: ({ rounds }) => page(
      heading("Which would you rather have?"),
      h(".choices", Array.from({ length: rounds }, (_, round) => button(letter(round), act({ favourite: round }))), button("No preference", act({ favourite: -1 }))),
    ),
    done: () => page(heading("Thank you"), h("p", "Your answers are saved."), button("Next participant", act({ code: "" }))),
  };
  await take({});
}

export async function agreementPage(root) {
  const report = await get("agreement");
  if (!report) return void fill(root, heading("Study"), h("p", "This folder holds no study. Start one with ", h("code", "ivg-stream view --study"), "."));
  const percent = (share) => Math.round(100 * share);
  const agreed = ({ rate, count: agreeing, of, ci }) => (of ? `${percent(rate)}% (${agreeing}/${of}) [${ci.map(percent).join("-")}]` : "no pairs");
  const marks = (arm) => DIMENSIONS.map((_, at) => arm.marks[at]?.toFixed(1) ?? "-");
  fill(
    root,
    heading("Study", h("span.soft", `${report.finished} of ${count(report.enrolled, "participant")} finished, and only they are counted`)),
    report.problems.map((problem) => notice(problem)),
    report.finished > 0 && !report.balanced && notice("The orders are not yet balanced, so an arm may gain from its place. The next participants will fill the gaps."),
    h("h2.section", "What people thought"),
    table(["Arm", "Succeeded", "Favourite of", ...DIMENSIONS.map(([name]) => name)], report.arms.map((arm) => [arm.arm, `${arm.succeeded} of ${arm.rounds}`, String(arm.favourite), ...marks(arm)])),
    h("h2.section", "Do the automatic scores agree?"),
    h("p.soft", "Take two rounds of one person, who preferred one of them. A score agrees if it is higher for that round. Chance is 50%, and the brackets hold a 95% interval over participants."),
    table(["Automatic score", "People's preference", "Agreement", "Pairs that the score could not split"], report.agreements.map((row) => [row.score, row.preference, agreed(row.agreed), String(row.tied)])),
    h("h2.section", "Was it fair?"),
    h("p.soft", report.balanced ? "Every order was finished equally often." : "A study is balanced when every order has been finished equally often."),
    table(["Order", "Finished by"], report.orders.map((order) => [order.arms.join(" → "), String(order.finished)])),
    h("p.soft", "Someone who begins a round again has had practice, and those who drop out may be the least pleased."),
    table(["Arm", "Rounds begun again", "Last met by someone unfinished"], report.arms.map((arm) => [arm.arm, String(arm.restarts), String(arm.dropouts)])),
  );
}
