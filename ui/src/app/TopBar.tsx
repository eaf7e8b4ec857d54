import { PanelLeft, Server } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "../i18n";
import { Badge, IconButton } from "../kit";
import { inboxOf, toggleSidebar, useApp, useLayout, useLink } from "../state";

export function TopBar({ children }: { children: ReactNode }) {
  const t = useText();
  const sidebar = useLayout((layout) => layout.sidebar);
  const host = useLink((link) => link.host);
  const waiting = useApp((app) => (sidebar ? 0 : inboxOf(app.sessions, app.live).length));
  return (
    <div className="top-bar row">
      <IconButton
        icon={PanelLeft}
        label={t("app-command", { name: "sidebar" })}
        aria-expanded={sidebar}
        onClick={toggleSidebar}
      />
      {host !== null && (
        <span className="top-bar-host" title={t("link-on", { host })}>
          <Badge tone="accent" icon={Server}>
            <span className="truncate">{host}</span>
          </Badge>
        </span>
      )}
      {waiting > 0 && <Badge tone="waiting">{t("app-waiting", { count: waiting })}</Badge>}
      {children}
    </div>
  );
}
