import { PanelLeft, Server } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "../i18n";
import { Badge, IconButton } from "../kit";
import { inboxOf, toggleSidebar, useApp, useConnection, useLayout } from "../state";

/** Of two sessions side by side, the second has a `plain` bar, without the sidebar button, host and waiting count. */
export function TopBar({ plain, children }: { plain?: boolean; children: ReactNode }) {
  const t = useText();
  const sidebar = useLayout((layout) => layout.sidebar);
  const host = useConnection((link) => link.host);
  const waiting = useApp((app) => (sidebar ? 0 : inboxOf(app.sessions, app.live).length));
  return (
    <div className="top-bar row" data-plain={plain || undefined}>
      <IconButton
        className="top-bar-own"
        icon={PanelLeft}
        label={t("app-command", { name: "sidebar" })}
        aria-expanded={sidebar}
        onClick={toggleSidebar}
      />
      {host !== null && (
        <span className="top-bar-own top-bar-host" title={t("link-on", { host })}>
          <Badge tone="accent" icon={Server}>
            <span className="truncate">{host}</span>
          </Badge>
        </span>
      )}
      {waiting > 0 && (
        <span className="top-bar-own">
          <Badge tone="waiting">{t("app-waiting", { count: waiting })}</Badge>
        </span>
      )}
      {children}
    </div>
  );
}
