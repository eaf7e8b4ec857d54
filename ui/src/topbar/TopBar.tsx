import { PanelLeft, Server } from "lucide-react";
import type { ReactNode } from "react";
import { useText } from "../i18n";
import { Badge, IconButton } from "../kit";
import { toggleSidebar, useConnection, useLayout } from "../state";
import { WaitingButton } from "./WaitingButton";

/** Of two sessions side by side, the second has a `plain` bar, without the sidebar button, host and waiting count. */
export function TopBar({ plain, children }: { plain?: boolean; children: ReactNode }) {
  const t = useText();
  const sidebar = useLayout((layout) => layout.sidebar);
  const host = useConnection((link) => link.host);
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
      {!sidebar && !plain && <WaitingButton />}
      {children}
    </div>
  );
}
