import { Archive, SquareTerminal } from "lucide-react";
import type { SearchHit } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge } from "../kit";
import { showSession } from "../state";

export function Hit({ hit: { session, seq, at, excerpt } }: { hit: SearchHit }) {
  const t = useText();
  const format = useFormat();
  return (
    <li>
      <button type="button" className="search-hit" onClick={() => showSession(session.id, seq ?? undefined)}>
        <span className="row">
          <strong className="truncate">{session.title || t("session-untitled")}</strong>
          {session.origin === "terminal" && <Badge icon={SquareTerminal}>{t("search-terminal")}</Badge>}
          {session.archived && <Badge icon={Archive}>{t("session-archived")}</Badge>}
          <time className="search-time muted small" dateTime={at}>
            {format.when(at)}
          </time>
        </span>
        <span className="search-excerpt">
          {excerpt.map(({ text, matched }, index) => (matched ? <mark key={index}>{text}</mark> : text))}
        </span>
        <span className="truncate muted small" title={session.folder}>
          {session.folder}
        </span>
      </button>
    </li>
  );
}
