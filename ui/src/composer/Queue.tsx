import { Clock, CornerDownRight, Pencil, X } from "lucide-react";
import { useEffect } from "react";
import type { Message } from "../backend";
import { useText } from "../i18n";
import { Button, IconButton, isComposing, useBackendQuery } from "../kit";
import { appendToDraft, focusComposer, tell, useApp, useRetainedState, useSession } from "../state";

interface Edit {
  id: string;
  text: string;
}

const useEdit = (session: string) => useRetainedState<Edit>(`queue ${session}`);

/** Messages that wait for the turn's next step or its end, or that could not be sent. */
export function Queue({ session }: { session: string }) {
  const t = useText();
  const queue = useBackendQuery(
    "queue",
    { session },
    (event) => event.kind === "queue" && event.session === session,
  ).data;
  const idle = useApp((app) => {
    const live = app.live.get(session);
    return !live || (live.activity.kind === "idle" && live.asks.length === 0);
  });
  const untrusted = useApp((app) => app.live.get(session)?.asks.some(({ about }) => about.kind === "trust"));
  const [edit, setEdit] = useEdit(session);
  // The message may have left just before it was held.
  useEffect(() => {
    if (!edit || !queue || queue.some(({ id }) => id === edit.id)) return;
    setEdit(undefined);
    appendToDraft(session, edit.text);
  }, [edit, queue, session, setEdit]);

  const steering = useSession(session)?.steering ?? [];
  if (!queue?.length) return null;
  const steers = ({ id }: Message) => !idle && steering.includes(id);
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
          <Button small onClick={() => void tell(session, { kind: "send_queue" }).then(focusComposer)}>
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

function Queued({ session, message, steers }: { session: string; message: Message; steers: boolean }) {
  const { id, text, images } = message;
  const Icon = steers ? CornerDownRight : Clock;
  const t = useText();
  const [edit, setEdit] = useEdit(session);
  const begin = () => {
    setEdit({ id, text });
    void tell(session, { kind: "hold_queued", id });
  };
  return (
    <li className="row">
      <Icon
        className="muted"
        role="img"
        aria-label={t("composer-queue-waits", { when: steers ? "step" : "turn" })}
      />
      <span className="grow truncate">{text.slice(0, 300)}</span>
      {images.length > 0 && (
        <span className="muted small">{t("composer-images", { count: images.length })}</span>
      )}
      <IconButton
        small
        icon={Pencil}
        label={t("composer-edit")}
        disabled={edit !== undefined}
        onClick={begin}
      />
      <IconButton
        small
        icon={X}
        label={t("composer-withdraw")}
        disabled={edit !== undefined}
        onClick={() => void tell(session, { kind: "withdraw", id }).then(focusComposer)}
      />
    </li>
  );
}

function Edited({ session, edit }: { session: string; edit: Edit }) {
  const t = useText();
  const [, setEdit] = useEdit(session);
  const leave = () => {
    setEdit(undefined);
    focusComposer();
  };
  const save = () => {
    leave();
    void tell(session, { kind: "edit_queued", ...edit }).then((saved) => saved || setEdit(edit));
  };
  const cancel = () => {
    leave();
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
          if (event.key !== "Enter") return;
          event.preventDefault();
          save();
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
