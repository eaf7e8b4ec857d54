import { Clock, Pencil, X } from "lucide-react";
import { useState } from "react";
import type { Message } from "../backend";
import { Button, IconButton, isComposing, useCall } from "../kit";
import { focusComposer, tell, useApp } from "../state";
import { useText } from "./text";

/** Messages that wait for the turn to end. */
export function Queue({ session }: { session: string }) {
  const t = useText();
  const queue = useCall(
    "queue",
    { session },
    (event) => event.kind === "queue" && event.session === session,
  ).data;
  const stalled = useApp((app) => {
    const live = app.live.get(session);
    return !live || (live.activity.kind === "idle" && live.asks.length === 0);
  });
  if (!queue?.length) return null;
  return (
    <section className="queue" aria-label={t.queue}>
      <div className="row">
        <span className="eyebrow grow">{stalled ? t.queueStalled : t.queueWaits}</span>
        {stalled && (
          <Button small onClick={() => void tell(session, { kind: "send_queue" }).then(focusComposer)}>
            {t.sendQueue}
          </Button>
        )}
      </div>
      <ul className="plain-list">
        {queue.map((message) => (
          <Queued key={message.id} session={session} message={message} />
        ))}
      </ul>
    </section>
  );
}

function Queued({ session, message: { id, text, images } }: { session: string; message: Message }) {
  const t = useText();
  const [edited, setEdited] = useState<string | null>(null);
  const leave = () => {
    setEdited(null);
    focusComposer();
  };
  if (edited === null) {
    return (
      <li className="row">
        <Clock className="muted" aria-hidden />
        <span className="grow truncate">{text.slice(0, 300)}</span>
        {images.length > 0 && <span className="muted small">{t.images(images.length)}</span>}
        <IconButton small icon={Pencil} label={t.edit} onClick={() => setEdited(text)} />
        <IconButton
          small
          icon={X}
          label={t.withdraw}
          onClick={() => void tell(session, { kind: "withdraw", id }).then(focusComposer)}
        />
      </li>
    );
  }
  const save = () =>
    void tell(session, { kind: "edit_queued", id, text: edited }).then((saved) => saved && leave());
  return (
    <li className="row">
      <textarea
        autoFocus
        className="grow"
        aria-label={t.edit}
        value={edited}
        onFocus={({ target }) => target.setSelectionRange(edited.length, edited.length)}
        onChange={(event) => setEdited(event.target.value)}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent) || event.shiftKey) return;
          if (event.key === "Escape") leave();
          if (event.key !== "Enter") return;
          event.preventDefault();
          save();
        }}
      />
      <Button small onClick={save}>
        {t.save}
      </Button>
    </li>
  );
}
