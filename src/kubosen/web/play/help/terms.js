// Every term that the page explains: its rule, and the elements that show it.
// Its words are `glossary.TERM.name` and `.text`. Any other element can say `data-term="TERM"`.
// A term with `.words` is also marked in any sentence that has one of them.

/** Of two terms on one element, the first here wins. @type {Record<string, [rule: string, selector?: string]>} */
export const TERMS = {
  turn: ["2.1", ".clock, .track li"],
  chit_search: ["5.1", ".chit:has(.icon-search), h2:has(> .chit .icon-search)"],
  chit_fleet: ["6.1", ".chit:has(.icon-fleet), h2:has(> .chit .icon-fleet)"],
  chit_carrier: ["4.2", ".chit:has(.icon-carrier), h2:has(> .chit .icon-carrier)"],
  chit_base: ["4.2", ".chit:has(.icon-base), h2:has(> .chit .icon-base)"],
  chit: ["2.2", ".cup p"],
  first: ["2.2"],
  setup: ["1.6", "h2[data-step=setup]"],
  reorganise: ["3.1", "h2[data-step=reorganise], [data-key=reorganise]"],
  cap: ["4.6", "h2[data-step=cap], .box.cap"],
  staff: ["12.5", ".staff h3, button.accept"],
  end: ["12.1", "[data-key=end]"],
  undo: ["12.1", "[data-key=undo]"],
  estimate: ["12.2", ".estimate"],
  hex: ["1.1", ".scale, .lit:is(.move, .place)"],
  chance: ["5.4", ".plot .target"],
  // An optional rule's term has its name.
  range_and_dusk: ["14.1"],
  weather: ["14.2", ".tag.weather"],
  scouting: ["14.3"],
  arming: ["14.4", ".arming summary"],
  wrong_reports: ["14.5", ".counter:has(.piece.reported), [data-key^='report ']"],
  submarines: ["14.6", ".plot .submarine, .stage-screen > h3, .card h3 [data-key^='patrol ']"],
  dummy: ["1.2", ".counter:has(.piece.dummy), .dummies button"],
  spare: ["3.2", ".dummies + .aside"],
  unknown: ["1.2", ".counter:has(.piece.unknown)"],
  contact: ["5.7", ".counter:has(.piece.sighted)"],
  column: ["5.6", "[data-key^='column ']"],
  afloat: ["1.6", ".card > h3 + p:not([class])"],
  information: ["5.5", ".tiles + .aside"],
  fleet: [
    "1.3",
    ".counter:has(.piece.fleet), .card h3 button:has(.piece.fleet), dialog h3:has(.piece.fleet)",
  ],
  base: ["11.1", ".plot .base, .card h3 [data-key^='base '], .battle-orders:has(.damage)"],
  wreck: ["9.5", ".plot .wreck"],
  encounter: ["7.7", ".lit.risky"],
  surprise: ["6.4", ".lit.meet, .stage-surprise > h3"],
  dash: ["6.2", ".lit.dash"],
  speed: ["6.1", ".ship .speed"],
  damage: ["9.1", ".damage"],
  condition: ["9.3", ".ship > small"],
  ship: ["9.1", ".ship .name, .escorts > span, .tiles > span, .force span:has(.ship-icon)"],
  orders: ["10.1", ".battle-orders"],
  priority: ["8.4", "dialog.strike .choice"],
  unit: ["1.5", ".unit, .force p > span"],
  ready: ["4.4", ".box.ready"],
  long_range: ["7.6", "[data-key^='strike ']:is([data-key$=' base'], [data-key$=' shipping'])"],
  strike: ["7.2", ".box.strike, [data-key^='strike ']"],
  landing: ["4.4", ".box.landing"],
  unserviced: ["4.4", ".box.unserviced, [data-key^='hold ']"],
  search: ["5.4", "[data-key^='search ']"],
  recall: ["5.8", "[data-key^='recall ']"],
  scuttle: ["9.5", "[data-key^='scuttle ']"],
  launches: ["4.7", ".deck h3"],
  odds: ["12.6", ".odds li"],
  die: ["12.3", ".die, .volley .dice small"],
  approach: ["8.1", ".stage-approach > h3"],
  interception: ["8.1", ".stage-interception > h3"],
  air_combat: ["8.2", ".stage-dogfight > h3, .stage-intercept > h3"],
  flak: ["8.3", ".stage-flak > h3"],
  sky: ["8.4", ".stage-sky > h3"],
  attack: ["8.4", ".stage-attack > h3"],
  surface: ["10.2", ".stage-round > h3"],
  bombard: ["11.2", ".stage-bombard > h3"],
  volley: ["8", ".volley"],
  luck: ["12.4", ".result .columns section > div > .grid"],
  ledger: ["11.4", ".if-ended, .ledger-lines, .prospect"],
  score: ["11.4", ".grid.totalled, .verdict, .debrief"],
  objective: ["11.4"],
  station: ["11.5"],
  fighting_ship: ["11.5"],
  handicap: ["11.4"],
  par: ["11.4"],
  margin: ["11.4"],
  load: ["11.3"],
  runway: ["11.1"],
  cripple: ["8.4"],
  return: ["2.1"],
  fingerprint: ["12.3", "dialog:is(.briefing, .result) code"],
};

/** @param {string} term */
export function selectorOf(term) {
  const [, selector] = TERMS[term];
  return `[data-term=${term}]${selector ? `, ${selector}` : ""}`;
}

/** The innermost term at an element. @param {EventTarget | null} target */
export function termAt(target) {
  const terms = Object.keys(TERMS);
  const element =
    target instanceof Element ? target.closest(terms.map(selectorOf).join(", ")) : null;
  const term = element && terms.find((each) => element.matches(selectorOf(each)));
  return element && term ? { element, term } : null;
}
