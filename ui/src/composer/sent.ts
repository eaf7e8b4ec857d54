const sendings = new EventTarget();

export const announceSent = (session: string) => void sendings.dispatchEvent(new Event(session));

/** Returns the function that stops listening. */
export function onSent(session: string, listener: () => void): () => void {
  sendings.addEventListener(session, listener);
  return () => sendings.removeEventListener(session, listener);
}
