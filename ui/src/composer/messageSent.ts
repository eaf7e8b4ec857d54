const sentEvents = new EventTarget();

export const announceSent = (session: string) => void sentEvents.dispatchEvent(new Event(session));

/** Returns the function that stops listening. */
export function onSent(session: string, listener: () => void): () => void {
  sentEvents.addEventListener(session, listener);
  return () => sentEvents.removeEventListener(session, listener);
}
