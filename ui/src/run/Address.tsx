import { useEffect, useState } from "react";
import { asProblem, forwardPort, openLink, type Problem } from "../backend";
import { useFormat, useText } from "../i18n";
import { attempt, Button } from "../kit";
import { useConnection } from "../state";

const LOOPBACK = /^(.+\.)?localhost$|^127\.[\d.]+$|^0\.0\.0\.0$|^\[::1?\]$/;

/** Returns the address at which this machine reaches a server on the host's loopback. */
async function forwarded(address: string) {
  const url = new URL(address);
  url.port = String(await forwardPort(Number(url.port || (url.protocol === "https:" ? 443 : 80))));
  if (!url.hostname.endsWith("localhost")) url.hostname = "localhost";
  return url.href;
}

/** Shows a server's address as a link. In a window on another host, its port is forwarded first. */
export function Address({ address }: { address: string }) {
  const t = useText();
  const format = useFormat();
  const isRemote = useConnection(({ host }) => host !== null) && LOOPBACK.test(new URL(address).hostname);
  const isConnected = useConnection(({ state }) => state.kind === "up");
  const [forward, setForward] = useState<{ local?: string; problem?: Problem }>({});
  const [attempts, setAttempts] = useState(0);
  useEffect(() => {
    if (!isRemote || !isConnected) return;
    let isWanted = true;
    forwarded(address).then(
      (local) => isWanted && setForward({ local }),
      (error: unknown) => isWanted && setForward({ problem: asProblem(error) }),
    );
    return () => void (isWanted = false);
  }, [address, isRemote, isConnected, attempts]);

  if (forward.problem) {
    return (
      <>
        <span className="run-reason small" role="alert">
          {format.text(forward.problem.message)}
        </span>
        <Button small onClick={() => setAttempts(attempts + 1)}>
          {t("retry")}
        </Button>
      </>
    );
  }
  const shown = isRemote ? forward.local : address;
  if (!shown) return <span className="muted">{t("run-forwarding")}</span>;
  // The forward is made again if its connection has dropped meanwhile.
  const open = async () => openLink(isRemote ? await forwarded(address) : address);
  return (
    <button type="button" className="run-address mono truncate" onClick={() => void attempt(open())}>
      {shown.replace(/^http:\/\/|\/$/g, "")}
    </button>
  );
}
