import { Server } from "lucide-react";
import { useEffect, useState } from "react";
import { openRemote, sshHosts } from "../backend";
import { useText } from "../i18n";
import { Button, Details, Field, ProblemView, useOperation } from "../kit";

export function RemoteHostForm() {
  const t = useText();
  const [hosts, setHosts] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const { run, problem } = useOperation(["open_remote"]);
  useEffect(() => void sshHosts().then(setHosts), []);
  const open = (host: string) => void run(() => openRemote(host));
  const matching = hosts.filter((host) => host.toLowerCase().includes(typed.trim().toLowerCase()));
  return (
    <Details summary={t("link-other-machine")}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          open(typed.trim());
        }}
      >
        <div className="start-folder">
          <Field label={t("link-host")} hint={t("link-host-hint")}>
            <input
              name="host"
              spellCheck={false}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </Field>
          <Button type="submit" disabled={!typed.trim()}>
            {t("link-connect")}
          </Button>
        </div>
        <div className="link-hosts row wrap">
          {matching.map((host) => (
            <Button key={host} icon={Server} onClick={() => open(host)}>
              {host}
            </Button>
          ))}
        </div>
        <ProblemView problem={problem} />
      </form>
    </Details>
  );
}
