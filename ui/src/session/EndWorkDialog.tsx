import { call, type Intent } from "../backend";
import { useText } from "../i18n";
import { Confirm } from "../kit";
import { useBackgroundWork } from "../state";

/** Asks before an intent whose restart of Claude Code ends background work. */
export function EndWorkDialog(props: { session: string; intent: Intent; onClose: () => void }) {
  const t = useText();
  const { session, intent, onClose } = props;
  const work = useBackgroundWork(session);
  return (
    <Confirm
      danger
      operation={["end_work", session]}
      title={t("session-end-work-title")}
      action={t("session-end-work")}
      onConfirm={() => call("tell", { session, intent })}
      onClose={onClose}
    >
      <p>{work ? t("session-end-work-warning", { work }) : t("session-restarts")}</p>
    </Confirm>
  );
}
