import type { Desk } from "../orders/desk.js";

/** The table, as the parts of its screen see it. */
export interface Sitting extends Desk {
  scenes: Scene[];
  accept(): void;
  end(): void;
  resign(): void;
  cover(): void;
  languages(): Node;
}
