import { Wrench } from "lucide-react";
import { call } from "../backend";
import { useText } from "../i18n";
import { attempt, Button } from "../kit";
import { ServerRow } from "./ServerRow";
import { SetupOffer } from "./SetupOffer";
import { useCommands } from "./useCommands";

/** Shows, above the composer, the servers that were started and what the set-up needs of the user. */
export function RunDock({ session }: { session: string }) {
  const t = useText();
  const commands = useCommands(session);
  if (!commands) return null;
  const started = commands.servers.filter(({ state }) => state.kind !== "stopped");
  const waitsForYes = commands.setupState === "due" && commands.setup?.accepted === false;
  if (started.length === 0 && !waitsForYes && commands.setupState !== "offered") return null;
  return (
    <div className="run-dock stack">
      {commands.setupState === "offered" && (
        <SetupOffer session={session} suggestion={commands.suggestedSetup} />
      )}
      {waitsForYes && (
        <div className="run-server row">
          <Wrench aria-hidden />
          <span className="grow">{t("run-setup-waits")}</span>
          <Button small onClick={() => void attempt(call("skip_setup", { session }))}>
            {t("run-setup-skip")}
          </Button>
        </div>
      )}
      {started.map((server) => (
        <ServerRow key={server.name} session={session} server={server} />
      ))}
    </div>
  );
}
