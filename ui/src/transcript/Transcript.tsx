import { FlaskConical, MessageSquare } from "lucide-react";
import { useRef, useState } from "react";
import type { Session } from "../backend";
import { useText } from "../i18n";
import { Button, Empty, lazyFeature, ProblemView } from "../kit";
import { readingPositions, tellAndFocusComposer, useApp, useLayout } from "../state";
import { useFeed } from "./feed";
import { Find } from "./Find";
import "./transcript.css";

const EntryList = lazyFeature(async () => (await import("./EntryList")).EntryList);

export function Transcript({ session }: { session: Session }) {
  const jump = useJump(session.id);
  const [lastRead] = useState(() => readingPositions.get(session.id) ?? null);
  const area = useRef<HTMLDivElement>(null);
  const finding = useLayout(({ finding }) => finding?.session === session.id && finding);
  const { feed, loaded, round, target, shifted, problem } = useFeed(session.id, null, jump ?? lastRead);
  return (
    <div ref={area} className="transcript">
      {finding && <Find session={session.id} request={finding} area={area} />}
      <ProblemView problem={problem} onRetry={() => feed.open()} />
      {loaded?.entries.length === 0 && <Welcome session={session} />}
      {loaded && loaded.entries.length > 0 && (
        <EntryList
          key={round}
          resumeAt={round === 1 && !jump ? lastRead : null}
          {...{ session, feed, loaded, target, shifted }}
        />
      )}
    </div>
  );
}

/** Of two sessions side by side, a jump is meant for the selected one, and the other keeps its place. */
function useJump(session: string) {
  const asked = useApp((app) => (app.selected === session ? app.jump : null));
  const [jump, setJump] = useState(asked);
  if (asked && asked !== jump) setJump(asked);
  return jump;
}

function Welcome({ session }: { session: Session }) {
  const t = useText();
  if (!session.rehearsal) {
    return (
      <Empty icon={MessageSquare} title={t("transcript-welcome")}>
        <p className="transcript-folder mono">{session.folder}</p>
        <p>{t("transcript-welcome-hint")}</p>
      </Empty>
    );
  }
  const fault = session.rehearsal;
  return (
    <Empty icon={FlaskConical} title={t("transcript-rehearsal", { gateway: t("start-fault", { fault }) })}>
      <p>{t("start-fault-effect", { fault })}</p>
      <p>{t("transcript-rehearsal-hint")}</p>
      <Button
        variant="primary"
        onClick={() =>
          tellAndFocusComposer(session.id, { kind: "send", text: t("transcript-suggestion"), images: [] })
        }
      >
        {t("transcript-send-suggestion", { prompt: t("transcript-suggestion") })}
      </Button>
    </Empty>
  );
}
