import { X } from "lucide-react";
import { useText } from "../i18n";
import { AfterPaint, ErrorBoundary, IconButton, Splitter } from "../kit";
import { focusComposer, hideStatus, useLayout } from "../state";
import "./status.css";
import { StatusPanel } from "./StatusPanel";

export function SidePanel({ session }: { session: string }) {
  const t = useText();
  const isShown = useLayout((layout) => layout.status && !layout.reviews[session]);
  if (!isShown) return null;
  const close = () => {
    hideStatus();
    focusComposer();
  };
  return (
    <aside className="side-panel" aria-label={t("status-panel")}>
      <Splitter name="status" edge="left" min={240} />
      <div className="top-bar row">
        <h2 className="grow">{t("status-panel")}</h2>
        <IconButton icon={X} label={t("status-close")} onClick={close} />
      </div>
      <div className="side-panel-body">
        <ErrorBoundary>
          <AfterPaint>
            <StatusPanel id={session} />
          </AfterPaint>
        </ErrorBoundary>
      </div>
    </aside>
  );
}
