// The games to continue, and what waits for the player in each.

import { icon } from "../../chart/silhouettes.js";
import { ask, complain, Refused } from "../../common/api.js";
import { confirmed, Dialog } from "../../common/dialog.js";
import { button, classes, fill, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { forgetSeat, latestSeats, sitDown } from "../../common/shelf.js";
import { now, setWatch, span, when } from "../../common/times.js";
import { local, t } from "../../common/words.js";
import { placeIn } from "../papers/briefing.js";
import { hasKey, showKey, syncKey } from "../seats/keys.js";
import { send } from "../seats/outbox.js";
import { titleField } from "../seats/terms.js";
import { showWaysBack } from "../seats/way-back.js";
import { opponentName } from "./new-game.js";

const REFRESH_MS = 20_000;

/** @param {Lobby} lobby @param {AbortSignal} signal */
export function gamesList(lobby, signal) {
  const list = h("ul");
  const title = h("h2", { hidden: true }, t("page.games.title"));
  const key = button(t("key.title"), () => showKey().catch(complain), { hidden: true });
  const find = button(t("key.find"), () => showWaysBack(lobby));

  async function refresh() {
    await Promise.all([syncKey(), setWatch()]);
    const { games } = await ask("games/list", { body: { seats: latestSeats() }, signal });
    const sorted = [...games].sort(
      (a, b) => Number(calls(b)) - Number(calls(a)) || Number(a.over) - Number(b.over),
    );
    const count = games.filter(calls).length;
    document.title = count ? t("page.games.waiting_title", { count }) : t("page.title");
    title.hidden = !games.length;
    key.hidden = !games.some((game) => game.seat) && !hasKey();
    fill(
      list,
      sorted.map((game) => row(game, refresh, signal)),
    );
  }

  const quietly = () => refresh().catch((error) => error instanceof Refused || complain(error));
  const timer = setInterval(quietly, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  refresh().catch(complain);
  return h("section", { class: "games" }, h("header", {}, title, key, find), list);
}

/** @param {ListedGame} game @param {() => Promise<void>} refresh @param {AbortSignal} signal */
function row(game, refresh, signal) {
  const { id, side, campaign } = game;
  const name = t("page.games.name", {
    title: local(game, "title"),
    battle: local(campaign ?? game),
  });
  const screen = !campaign || (campaign.games.at(-1) === id && game.to_move) ? "game" : "campaign";
  const open = async () => sitDown(await ticket(), false, screen);
  /** @returns {Promise<Ticket>} */
  const ticket = async () =>
    game.seat ? { id, seat: game.seat } : ask(`games/${id}/seat`, { body: {} });
  const remove = async () => {
    // A game that someone else sits at is theirs too, so it only leaves this list.
    const words = game.shared ? "forget" : "delete";
    const text = game.shared && hasKey() ? "forget_keyed" : words;
    const [title, warning] = [t(`page.games.${words}`), t(`page.games.${text}_text`, { name })];
    if (!(await confirmed(title, h("p", {}, warning), title))) return;
    await syncKey();
    if (!game.shared) await ask("game", { seat: (await ticket()).seat, method: "DELETE" });
    for (const each of campaign?.games ?? [id]) forgetSeat(each);
    await refresh();
  };
  /** @param {string} title */
  const rename = async (title) => {
    await send(id, (await ticket()).seat, "title", { title }, signal);
    await refresh();
  };
  const facts = [local(game), side && sideName(side), opponentName(game.opponent)];
  const dates = [
    campaign && placeIn(campaign),
    !(campaign && !game.to_move) && t("page.bar.turn", { ...game }),
    game.begun && t("page.games.begun", { date: when(game.begun) }),
    game.updated - (game.begun ?? 0) >= 60 && t("page.games.played", { date: when(game.updated) }),
  ];
  /** @param {unknown[]} parts */
  const small = (parts) =>
    h(
      "small",
      {},
      parts.filter(Boolean).map((part, n) => [n > 0 && " · ", h("span", {}, String(part))]),
    );
  const face = [
    h("span", { class: `emblem ${side}` }, icon(side ?? "fleet")),
    h("span", {}, h("b", {}, local(game, "title")), small(facts), small(dates)),
    h(
      "span",
      { class: "flags" },
      flags(game).map(([text, calling]) =>
        h("span", { class: classes("whose", calling && "yours") }, text),
      ),
    ),
  ];
  /** @param {string} sign @param {string} what @param {() => unknown} press */
  const tool = (sign, what, press) =>
    button(sign, press, {
      class: what,
      "data-key": `${what} ${id}`,
      "aria-label": t(`page.games.${what}`, { name }),
    });
  return h(
    "li",
    {},
    button(face, () => open().catch(complain), { class: "game", "data-key": id }),
    h(
      "div",
      { class: "tools" },
      tool("×", "remove", () => remove().catch(complain)),
      tool("✎", "rename", () => askName(game, (title) => rename(title).catch(complain))),
    ),
  );
}

/** @param {ListedGame} game @param {(title: string) => unknown} rename */
function askName(game, rename) {
  const dialog = new Dialog(t("terms.name"), "narrow");
  const field = titleField(local(game, "title"));
  const done = dialog.closer(t("terms.rename"), () => rename(field.value));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    done.click();
  });
  dialog.ask(
    [field, game.mode === "network" && h("p", { class: "aside" }, t("terms.private"))],
    done,
  );
  field.focus();
  field.select();
}

/** Whether another person has left him something to do. @param {ListedGame} game */
function calls(game) {
  return game.mode === "network" && flags(game).some(([, calling]) => calling);
}

/** What to say of a game, and whether it calls for the player. @param {ListedGame} game */
function flags(game) {
  const { wait, unread, your_move: yours } = game;
  /** @type {[string, boolean][]} */
  const found = [[standing(game), yours]];
  if (wait?.deadline && now() >= wait.deadline) found.push([t("page.games.late"), true]);
  else if (wait?.deadline)
    found.push([t("page.games.left", { time: span(wait.deadline - now()) }), false]);
  else if (wait) found.push([t("page.games.lasted", { time: span(now() - wait.since) }), false]);
  if (game.rematch_offered) found.push([t("page.games.rematch"), true]);
  if (unread) found.push([t("page.games.unread", { count: unread }), true]);
  return found;
}

/** @param {ListedGame} game */
function standing({ over, winner, to_move: next, mode, your_move: yours, shared }) {
  if (over) return winner ? t("page.games.won", { side: sideName(winner) }) : t("page.result.draw");
  if (mode === "hotseat")
    return next ? t("page.games.to_move", { side: sideName(next) }) : t("campaign.between");
  if (yours) return t("page.games.your_move");
  return t(shared || mode === "solo" ? "page.games.their_move" : "page.games.invited");
}
