// The games to continue, and whose move it is in each.

import { icon } from "../../chart/silhouettes.js";
import { ask, complain, Refused } from "../../common/api.js";
import { confirmed } from "../../common/dialog.js";
import { button, classes, fill, h } from "../../common/dom.js";
import { sideName } from "../../common/names.js";
import { forgetSeat, seats, sitDown } from "../../common/shelf.js";
import { local, t } from "../../common/words.js";
import { opponentName } from "./new-game.js";

const REFRESH_MS = 20_000;

/** @param {Lobby} lobby @param {AbortSignal} signal */
export function gamesList(lobby, signal) {
  const list = h("ul");
  const section = h(
    "section",
    { class: "games", hidden: true },
    h("h2", {}, t("page.games.title")),
    list,
  );

  async function refresh() {
    const body = { seats: Object.values(seats()).slice(-lobby.limits.listed_seats) };
    /** @type {{games: ListedGame[]}} */
    const { games } = await ask("games/list", { body, signal });
    const due = (/** @type {ListedGame} */ game) => game.your_move && game.mode === "network";
    const sorted = games.toSorted(
      (a, b) => Number(a.over) - Number(b.over) || Number(due(b)) - Number(due(a)),
    );
    const count = games.filter(due).length;
    document.title = count ? t("page.games.waiting_title", { count }) : t("page.title");
    section.hidden = !games.length;
    fill(
      list,
      sorted.map((game) => row(game, refresh)),
    );
  }

  const quietly = () => refresh().catch((error) => error instanceof Refused || complain(error));
  const timer = setInterval(quietly, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  refresh().catch(complain);
  return section;
}

/** @param {ListedGame} game @param {() => Promise<void>} refresh */
function row(game, refresh) {
  const { id, side, mode } = game;
  /** @returns {Promise<Ticket>} */
  const ticket = async () =>
    game.seat ? { id, seat: game.seat } : ask(`games/${id}/seat`, { body: {} });
  // A game that someone else sits at is theirs too, so it only leaves this list.
  const shared = mode === "network" && game.joined;
  const remove = async () => {
    const words = shared ? "forget" : "delete";
    const warning = h("p", {}, t(`page.games.${words}_text`, { name: local(game) }));
    if (!(await confirmed(t(`page.games.${words}`), warning, t(`page.games.${words}`)))) return;
    if (!shared) await ask("game", { seat: (await ticket()).seat, method: "DELETE" });
    forgetSeat(id);
    await refresh();
  };
  const facts = [
    t("page.bar.turn", { ...game }),
    side && sideName(side),
    opponentName(game.opponent),
  ].filter(Boolean);
  const face = [
    h("span", { class: `emblem ${side}` }, icon(side ?? "fleet")),
    h("span", {}, h("b", {}, local(game)), h("small", {}, facts.join(" · "))),
    h("span", { class: classes("whose", game.your_move && "yours") }, standing(game)),
  ];
  return h(
    "li",
    {},
    button(face, () => ticket().then(sitDown).catch(complain), { class: "game", "data-key": id }),
    button("×", () => remove().catch(complain), {
      class: "remove",
      "data-key": `remove ${id}`,
      "aria-label": t("page.games.remove", { name: local(game) }),
    }),
  );
}

/** @param {ListedGame} game */
function standing({ over, winner, to_move: next, mode, your_move: yours, joined }) {
  if (over) return winner ? t("page.games.won", { side: sideName(winner) }) : t("page.result.draw");
  if (mode === "hotseat" && next) return t("page.games.to_move", { side: sideName(next) });
  return t(
    yours ? "page.games.your_move" : joined ? "page.games.their_move" : "page.games.invited",
  );
}
