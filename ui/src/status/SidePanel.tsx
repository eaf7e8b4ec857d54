import { X } from "lucide-react";
import { ChangesPanel } from "../app/features";
import { useText } from "../i18n";
import { AfterPaint, Boundary, Button, IconButton } from "../kit";
import { focusComposer, showPanel, useLayout } from "../state";
import "./status.css";
import { StatusPanel } from "./StatusPanel";

export function SidePanel({ session }: { session: string }) {
  const t = useText();
  const panel = useLayout((layout) => layout.panel);
  if (!panel) return null;
  const close = () => {
    showPanel(null);
    focusComposer();
  };
  return (
    <aside className="side-panel" data-panel={panel} aria-label={t("status-panel", { panel })}>
      <div className="top-bar row">
        <h2 className="screen-reader">{t("status-panel", { panel })}</h2>
        {(["status", "changes"] as const).map((name) => (
          <Button key={name} variant="quiet" aria-pressed={name === panel} onClick={() => showPanel(name)}>
            {t("status-panel", { panel: name })}
          </Button>
        ))}
        <span className="grow" />
        <IconButton icon={X} label={t("status-close")} onClick={close} />
      </div>
      <div key={panel} className="side-panel-body">
        <Boundary>
          {panel === "status" ? (
            <AfterPaint>
              <StatusPanel id={session} />
            </AfterPaint>
          ) : (
            <ChangesPanel key={session} session={session} />
          )}
        </Boundary>
      </div>
    </aside>
  );
}
