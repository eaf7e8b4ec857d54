// While the user edits a queued message, the service holds that message back.

import { call } from "../backend";
import { loadRetainedState, retainedState, useRetainedState } from "./retainedState";

export interface QueueEdit {
  id: string;
  text: string;
}

export const useQueueEdit = (session: string) => useRetainedState<QueueEdit>(`queue ${session}`);

/** After a reload or a lost connection, the service must hold back exactly what this page is editing. */
export async function restoreQueueHold(session: string) {
  const queue = await call("queue_previews", { session });
  if (queue.length === 0) return;
  await loadRetainedState(session);
  const edited = retainedState<QueueEdit>(`queue ${session}`)?.id;
  const id = queue.find(({ id }) => id === edited)?.id ?? null;
  await call("tell", { session, intent: { kind: "hold_queued", id } });
}
