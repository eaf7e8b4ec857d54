import { ChartColumn, Plus, Search, Settings } from "lucide-react";
import { useText } from "../i18n";
import { Button, IconButton, lazyFeature, shortcutLabel, Splitter } from "../kit";
import { showDialog, showPage, useApp } from "../state";
import { WaitingButton } from "../topbar/WaitingButton";
import "./sidebar.css";

const SessionList = lazyFeature(async () => (await import("./SessionList")).SessionList);

export function Sidebar() {
  const t = useText();
  const page = useApp((app) => app.page);
  const listed = useApp((app) => app.listed);
  return (
    <nav className="sidebar" aria-label={t("sidebar-sessions")}>
      <Splitter name="sidebar" edge="right" min={180} />
      <div className="sidebar-head row">
        <Button
          className="grow"
          icon={Plus}
          title={shortcutLabel("newSession")}
          onClick={() => showPage("start")}
        >
          {t("app-command", { name: "newSession" })}
        </Button>
        <IconButton
          icon={Search}
          label={t("app-command", { name: "palette" })}
          title={`${t("app-command", { name: "palette" })} (${shortcutLabel("palette")})`}
          onClick={() => showDialog({ kind: "palette" })}
        />
      </div>
      {listed && <SessionList />}
      <div className="sidebar-foot row">
        <IconButton
          icon={Settings}
          label={t("app-command", { name: "settings" })}
          aria-pressed={page === "settings"}
          onClick={() => showPage("settings")}
        />
        <IconButton
          icon={ChartColumn}
          label={t("app-command", { name: "usage" })}
          aria-pressed={page === "usage"}
          onClick={() => showPage("usage")}
        />
        <span className="grow" />
        <WaitingButton />
      </div>
    </nav>
  );
}
