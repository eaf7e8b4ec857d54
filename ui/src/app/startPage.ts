import { guardKeys, guardRepeatedPresses, watchTyping } from "../kit";
import { connect } from "../state";
import { restoreZoom } from "./zoom";

/** Connects to the service, and adds the listeners that last as long as the page. */
export function startPage() {
  restoreZoom();
  guardKeys();
  guardRepeatedPresses();
  watchTyping();
  return connect();
}
