import { useAdminPolicy, useLive } from "../state";

/** Says whether a session could work in the sandbox. It is unknown until a process has started. */
export function useSandboxOffer(session: string) {
  const isForbidden = useAdminPolicy(({ managed }) => managed?.sandbox === "never");
  const offer = useLive(session)?.sandbox;
  return isForbidden ? ({ kind: "forbidden" } as const) : (offer ?? ({ kind: "unknown" } as const));
}

/** A control that stays in view also offers a sandbox that is not known yet. Choosing it then shows whether it starts. */
export function useMayChooseSandbox(session: string) {
  const { kind } = useSandboxOffer(session);
  return kind === "available" || kind === "unknown";
}
