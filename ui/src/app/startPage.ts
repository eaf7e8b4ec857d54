import { guardKeys, guardRepeatedPresses, watchTyping } from "../kit";
import { connect } from "../state";

/** Connects to the service, and adds the listeners that last as long as the page. */
export function startPage() {
  guardKeys();
  guardRepeatedPresses();
  watchTyping();
  return connect();
}
