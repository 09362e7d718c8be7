import type { Draft } from "./draft.js";
import type { Form } from "./form.js";
import type { Key } from "./keys.js";

/** What each sheet of the editor has to hand. */
export type Bench = {
  draft: Draft;
  form: Form;
  /** The zone, fleet, ship, base, route, objective or what-if whose card is open. */
  picked: Key;
  /** `show` also brings it into sight on the chart. */
  pick(key: Key, show?: boolean): void;
  /** Asks for a hex on the chart. */
  place(hint: string, then: (hex: string) => void): void;
  redraw(): void;
};
