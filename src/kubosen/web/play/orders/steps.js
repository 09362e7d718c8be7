// Each step's orders. They offer only what the server has listed as legal.

import { armingControls } from "./arming.js";
import { capOrders } from "./cap.js";
import { moveOrders, placeOrders } from "./movement.js";
import { reorganiseOrders } from "./reorganise.js";
import { searchOrders } from "./search.js";
import { strikeOrders } from "./strikes.js";
import { withSubmarines } from "./submarines.js";

/** @param {import("./desk.js").Desk} desk @returns {import("./desk.js").Orders} */
export function ordersFor(desk) {
  const steps = {
    setup: () => withSubmarines(desk, placeOrders(desk)),
    reorganise: reorganiseOrders,
    cap: capOrders,
    search: searchOrders,
    fleet: () => withSubmarines(desk, moveOrders(desk)),
    carrier: strikeOrders,
    base: strikeOrders,
  };
  const orders = steps[desk.view.step](desk);
  const arming = armingControls(desk);
  return arming ? { ...orders, controls: [...[orders.controls].flat(), arming] } : orders;
}
