// The replay and the after-action report, over the whole window.

import { ask, complain, request } from "../common/api.js";
import { button, h } from "../common/dom.js";
import { download } from "../common/download.js";
import { t } from "../common/words.js";
import { Replay } from "./replay.js";
import { askHow } from "./take-up.js";
import { Weighing } from "./weighing.js";

const IN_REPLAY = "replay";
let opening = false;

/** @typedef {{token: string, send(path: "branch", body: Takes<"branch">): Promise<unknown>}} Sitter */

/** @param {Briefing} briefing @param {Status} status @param {Sitter} sitter */
export async function openReplay(briefing, status, sitter) {
  if (opening) return;
  opening = true;
  const seat = sitter.token;
  try {
    const [recording, coast] = await Promise.all([ask("replay", { seat }), ask("chart", { seat })]);
    const [page, report] = [stylesheet("replay.css"), stylesheet("report.css")];
    const dialog = h("dialog", { class: "afterwards", "aria-label": t("replay.title") });
    // The report is the one that is saved as a file, so it has a shadow root to keep its own look.
    const sheet = h("div", { class: "report-sheet", tabindex: 0, hidden: true });
    const shadow = sheet.attachShadow({ mode: "open" });
    shadow.innerHTML = recording.report; // made by the server, which escapes every name
    shadow.prepend(report.link);
    dialog.append(page.link, sheet);
    document.body.append(dialog);
    await Promise.all([page.loaded, report.loaded]);
    /** @type {import("./replay.js").PlayOn} */
    const playOn = (starts, side) =>
      askHow(briefing, status, starts, side)
        .then((wanted) => wanted && sitter.send("branch", wanted))
        .catch(complain);
    const [replay, closing] = [
      new Replay(briefing, coast, recording, playOn),
      new AbortController(),
    ];
    const weighing = new Weighing(seat, shadow, (found) => replay.advise(found), closing.signal);
    dialog.addEventListener("close", () => closing.abort());
    const save = async () =>
      (await weighing.awaited()) && downloadReport(briefing, seat).catch(complain);
    show(dialog, sheet, replay, save);
  } catch (error) {
    complain(error);
  } finally {
    opening = false;
  }
}

/** @param {HTMLDialogElement} dialog @param {HTMLElement} sheet @param {Replay} replay @param {() => void} save */
function show(dialog, sheet, replay, save) {
  const turn = (/** @type {boolean} */ toReport) => {
    replay.pause();
    [sheet.hidden, replay.element.hidden] = [!toReport, toReport];
    tabs.forEach((tab, n) => (tab.ariaPressed = String(Boolean(n) === toReport)));
  };
  const tabs = [
    button(t("replay.replay"), () => turn(false)),
    button(t("replay.report"), () => turn(true)),
  ];
  const shut = button("×", () => dialog.close(), { class: "leave", "aria-label": t("page.close") });
  const head = h(
    "header",
    {},
    h("h2", {}, t("replay.title")),
    tabs,
    button(t("replay.save"), save, { class: "save" }),
    shut,
  );
  dialog.prepend(head, replay.element);
  sheet.shadowRoot?.addEventListener("click", (event) => {
    const { phase, decision, play } =
      event.target instanceof HTMLElement ? event.target.dataset : {};
    if (!phase && !decision) return;
    event.preventDefault();
    turn(false);
    if (phase) replay.go(Number(phase));
    else replay.revisit(decision);
    replay.slider.focus();
    if (play !== undefined) replay.takeUp();
  });
  // It fills the window, so Back must lead to the game and not out of it.
  const back = () => {
    for (const open of document.querySelectorAll(".afterwards, .afterwards ~ dialog"))
      /** @type {HTMLDialogElement} */ (open).close();
  };
  history.pushState(IN_REPLAY, "");
  addEventListener("popstate", back);
  dialog.addEventListener("close", () => {
    removeEventListener("popstate", back);
    if (history.state === IN_REPLAY) history.back();
    replay.pause();
    dialog.remove();
  });
  dialog.showModal();
  turn(false);
  replay.start();
}

/** @param {string} name */
function stylesheet(name) {
  const link = h("link", { rel: "stylesheet", href: new URL(name, import.meta.url).href });
  return { link, loaded: new Promise((resolve) => (link.onload = link.onerror = resolve)) };
}

/** @param {Briefing} briefing @param {string} seat */
async function downloadReport(briefing, seat) {
  download(await (await request("report", { seat })).blob(), `${briefing.scenario.id}-report.html`);
}
