import { useBackendQuery } from "../kit";

/**
 * What removing a session's worktree would lose. It is read again only on request, so that
 * a click never agrees to a loss that appeared under the pointer.
 */
export function useUnsaved(session: string | null) {
  const {
    data: unsaved,
    problem: refusal,
    reload,
  } = useBackendQuery("unsaved_work", session ? { session } : null);
  return { unsaved, loses: !!unsaved && unsaved.fileCount + unsaved.commitCount > 0, refusal, reload };
}
