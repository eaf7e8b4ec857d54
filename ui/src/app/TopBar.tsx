import { PanelLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, IconButton } from "../kit";
import { inboxOf, toggleSidebar, useApp, useLayout } from "../state";
import { useText } from "./text";

export function TopBar({ children }: { children: ReactNode }) {
  const t = useText();
  const sidebar = useLayout((layout) => layout.sidebar);
  const waiting = useApp((app) => (sidebar ? 0 : inboxOf(app.sessions, app.live).length));
  return (
    <div className="top-bar row">
      <IconButton
        icon={PanelLeft}
        label={t.commands.sidebar}
        aria-expanded={sidebar}
        onClick={toggleSidebar}
      />
      {waiting > 0 && <Badge tone="waiting">{t.waiting(waiting)}</Badge>}
      {children}
    </div>
  );
}
