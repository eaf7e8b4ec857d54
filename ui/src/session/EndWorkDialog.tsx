import { call, type Intent } from "../backend";
import { Confirm } from "../kit";
import { useBackgroundWork } from "./background";
import { useText } from "./text";

/** Asks before an intent whose restart of Claude Code ends background work. */
export function EndWorkDialog(props: { session: string; intent: Intent; onClose: () => void }) {
  const t = useText();
  const { session, intent, onClose } = props;
  const work = useBackgroundWork(session);
  return (
    <Confirm
      danger
      title={t.endWorkTitle}
      action={t.endWork}
      onConfirm={() => call("tell", { session, intent })}
      onClose={onClose}
    >
      <p>{t.endWorkWarning(work)}</p>
    </Confirm>
  );
}
