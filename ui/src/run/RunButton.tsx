import { Play } from "lucide-react";
import { useState } from "react";
import { call } from "../backend";
import { useText } from "../i18n";
import { Button, Modal, ProblemView, runOperation } from "../kit";
import { isUp, ServerRow } from "./ServerRow";
import { useCommands } from "./useCommands";

/** Starts the repository's only server, or lists its servers. It is there only if the repository has any. */
export function RunButton({ session }: { session: string }) {
  const t = useText();
  const commands = useCommands(session);
  const [isListing, setListing] = useState(false);
  if (!commands || (commands.servers.length === 0 && !commands.serversProblem)) return null;
  const { servers, serversProblem } = commands;
  const run = () => {
    const [only, ...others] = servers;
    if (!only?.command?.accepted || others.length > 0 || isUp(only)) return setListing(true);
    const { name } = only;
    void runOperation(["server", session, name], () => call("start_server", { session, name }), name);
  };
  const close = () => setListing(false);
  return (
    <>
      <Button small variant="quiet" icon={Play} onClick={run}>
        {t("run")}
      </Button>
      {isListing && (
        <Modal
          title={t("run-servers")}
          onClose={close}
          footer={
            <Button data-autofocus onClick={close}>
              {t("close")}
            </Button>
          }
        >
          {servers.map((server) => (
            <ServerRow
              key={server.name}
              listed
              session={session}
              server={server}
              onStarted={servers.length === 1 ? close : undefined}
            />
          ))}
          <ProblemView problem={serversProblem} />
        </Modal>
      )}
    </>
  );
}
