import { useState } from "react";
import { call, type Unsaved } from "../backend";
import { useText } from "../i18n";
import { Button, Modal, ProblemView, useOperation } from "../kit";
import { Teardown } from "../run/lazy";
import { useSession } from "../state";
import { useUnsaved } from "./useUnsaved";
import { WorktreeLosses } from "./WorktreeLosses";

export function RemoveWorktree({ session, onDone }: { session: string; onDone: () => void }) {
  const t = useText();
  // The worktree is kept here, because the session forgets it before the dialog closes.
  const [worktree] = useState(useSession(session)?.worktree);
  const { run, busy, problem } = useOperation(["remove_worktree", session]);
  const { unsaved, loses, refusal, reload } = useUnsaved(session);

  const remove = async (discard: Unsaved) => {
    if (await run(() => call("remove_worktree", { session, discard }))) onDone();
    else reload();
  };
  const keep = () => {
    if (!busy) onDone();
  };
  const footer = (
    <>
      <Button data-autofocus disabled={busy} onClick={keep}>
        {t("changes-worktree-keep")}
      </Button>
      <Button
        variant={loses || unsaved?.working ? "danger" : "primary"}
        disabled={busy || !unsaved}
        onClick={() => void (unsaved && remove(unsaved))}
      >
        {loses
          ? t("changes-worktree-discard")
          : unsaved?.working
            ? t("changes-worktree-stop")
            : t("changes-worktree-remove")}
      </Button>
    </>
  );

  return (
    <Modal title={t("changes-worktree-title")} onClose={keep} footer={footer}>
      {worktree && !refusal && <WorktreeLosses worktree={worktree} unsaved={unsaved} />}
      {!refusal && <Teardown session={session} />}
      {!refusal && <p className="muted">{t("changes-worktree-goes-on")}</p>}
      <ProblemView problem={refusal ?? problem} />
    </Modal>
  );
}
