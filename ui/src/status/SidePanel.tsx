import { X } from "lucide-react";
import { useText } from "../i18n";
import { focusComposer, IconButton, lazyFeature, Splitter } from "../kit";
import { hideStatus, useLayout } from "../state";
import "./status.css";

const StatusPanel = lazyFeature(async () => (await import("./StatusPanel")).StatusPanel);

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
        <StatusPanel id={session} />
      </div>
    </aside>
  );
}
