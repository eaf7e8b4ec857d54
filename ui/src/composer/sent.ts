const sendings = new EventTarget();

export const announceSent = () => void sendings.dispatchEvent(new Event("sent"));

/** Returns the function that stops listening. */
export function onSent(listener: () => void): () => void {
  sendings.addEventListener("sent", listener);
  return () => sendings.removeEventListener("sent", listener);
}
