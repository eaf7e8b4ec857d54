import { Clock, CornerDownRight, Pencil, X } from "lucide-react";
import { useEffect } from "react";
import { call, type QueuePreview } from "../backend";
import { useText } from "../i18n";
import {
  Button,
  finishTypeAhead,
  focusComposer,
  IconButton,
  isComposing,
  startTypeAhead,
  useBackendQuery,
} from "../kit";
import {
  appendToDraft,
  cancelTypeAhead,
  type QueueEdit,
  tell,
  tellAndFocusComposer,
  useApp,
  useQueueEdit,
  useSession,
} from "../state";

/** Lists the messages that wait for the turn's next step or its end, or that could not be sent. */
export function Queue({ session }: { session: string }) {
  const t = useText();
  const queue = useBackendQuery(
    "queue_previews",
    { session },
    (event) => event.kind === "queue" && event.session === session,
  ).data;
  const idle = useApp((app) => {
    const live = app.live.get(session);
    return !live || (live.activity.kind === "idle" && live.asks.length === 0);
  });
  const untrusted = useApp((app) => app.live.get(session)?.asks.some(({ about }) => about.kind === "trust"));
  const [edit, setEdit] = useQueueEdit(session);
  // The message may have been sent just before it was held back. Then the edited text moves to the draft.
  useEffect(() => {
    if (!edit || !queue || queue.some(({ id }) => id === edit.id)) return;
    setEdit(undefined);
    appendToDraft(session, edit.text);
  }, [edit, queue, session, setEdit]);

  const steering = useSession(session)?.steering ?? [];
  if (!queue?.length) return null;
  const steers = ({ id }: QueuePreview) => !idle && steering.includes(id);
  const when = untrusted ? "trust" : queue.every(steers) ? "step" : queue.some(steers) ? "both" : "turn";
  return (
    <section className="queue" aria-label={t("composer-queue")}>
      <div className="row">
        <span className="eyebrow grow">
          {edit
            ? t("composer-queue-held")
            : idle
              ? t("composer-queue-stalled")
              : t("composer-queue-waits", { when })}
        </span>
        {idle && !edit && (
          <Button small onClick={() => tellAndFocusComposer(session, { kind: "send_queue" })}>
            {t("composer-send-queue")}
          </Button>
        )}
      </div>
      <ul className="plain-list">
        {queue.map((message) =>
          message.id === edit?.id ? (
            <Edited key={message.id} session={session} edit={edit} />
          ) : (
            <Queued key={message.id} session={session} message={message} steers={steers(message)} />
          ),
        )}
      </ul>
    </section>
  );
}

/** Closes the edit, and opens it again if the service refuses it. */
function saveEdit(session: string, edit: QueueEdit, setEdit: (edit: QueueEdit | undefined) => void) {
  setEdit(undefined);
  focusComposer();
  void tell(session, { kind: "edit_queued", ...edit }).then((saved) => saved || setEdit(edit));
}

function Queued({ session, message, steers }: { session: string; message: QueuePreview; steers: boolean }) {
  const { id, start, images } = message;
  const Icon = steers ? CornerDownRight : Clock;
  const t = useText();
  const [edit, setEdit] = useQueueEdit(session);
  const begin = async () => {
    startTypeAhead();
    const isHeld = await tell(session, { kind: "hold_queued", id });
    // The list has only the start of each text. If the message has left meanwhile, there is nothing to edit.
    const whole = isHeld && (await call("queued_message", { session, id }).catch(() => undefined));
    if (!whole) {
      cancelTypeAhead();
      if (isHeld) await tell(session, { kind: "hold_queued", id: null });
      return;
    }
    const typed = finishTypeAhead();
    const begun = { id, text: whole.text + typed.text };
    if (typed.isSubmitted) saveEdit(session, begun, setEdit);
    else setEdit(begun);
  };
  return (
    <li className="row">
      <Icon
        className="muted"
        role="img"
        aria-label={t("composer-queue-waits", { when: steers ? "step" : "turn" })}
      />
      <span className="grow truncate">{start}</span>
      {images > 0 && <span className="muted small">{t("composer-images", { count: images })}</span>}
      <IconButton
        small
        icon={Pencil}
        label={t("composer-edit")}
        disabled={edit !== undefined}
        onClick={() => void begin()}
      />
      <IconButton
        small
        icon={X}
        label={t("composer-withdraw")}
        disabled={edit !== undefined}
        onClick={() => tellAndFocusComposer(session, { kind: "withdraw", id })}
      />
    </li>
  );
}

function Edited({ session, edit }: { session: string; edit: QueueEdit }) {
  const t = useText();
  const [, setEdit] = useQueueEdit(session);
  const save = () => saveEdit(session, edit, setEdit);
  const cancel = () => {
    setEdit(undefined);
    focusComposer();
    void tell(session, { kind: "hold_queued", id: null });
  };
  return (
    <li className="row">
      <textarea
        autoFocus
        className="grow"
        aria-label={t("composer-edit")}
        value={edit.text}
        onFocus={({ target }) => target.setSelectionRange(edit.text.length, edit.text.length)}
        onChange={(event) => setEdit({ ...edit, text: event.target.value })}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent) || event.shiftKey) return;
          if (event.key === "Escape") cancel();
          else if (event.key === "Enter") save();
          else return;
          event.preventDefault();
        }}
      />
      <Button small onClick={save}>
        {t("save")}
      </Button>
      <Button small onClick={cancel}>
        {t("cancel")}
      </Button>
    </li>
  );
}
