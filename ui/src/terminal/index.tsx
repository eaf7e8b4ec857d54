import { X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useStore } from "zustand";
import type { TerminalProgram } from "../backend";
import { useText } from "../i18n";
import { IconButton, ProblemView, Splitter } from "../kit";
import { hideTerminal, showTerminal } from "../state";
import { outlivesPane, TerminalScreen } from "./TerminalScreen";
import "./terminal.css";

export function TerminalPane({ session, program }: { session: string; program: TerminalProgram }) {
  const [shown, setShown] = useState(() => ({ program, screen: TerminalScreen.of(session, program) }));
  if (shown.program !== program) setShown({ program, screen: TerminalScreen.of(session, program) });
  return <Pane key={shown.screen.key} session={session} program={program} screen={shown.screen} />;
}

function Pane({
  session,
  program,
  screen,
}: {
  session: string;
  program: TerminalProgram;
  screen: TerminalScreen;
}) {
  const t = useText();
  const place = useRef<HTMLDivElement>(null);
  const { problem, exit } = useStore(screen.store);
  useEffect(() => {
    if (place.current) return screen.showIn(place.current);
  }, [screen]);
  useEffect(() => void screen.focusFor(program), [screen, program]);
  // The pane closes only after a success, so that an error stays readable.
  useEffect(() => void (exit === 0 && hideTerminal(session)), [exit, session]);
  const close = () => {
    if (!outlivesPane(program)) screen.end();
    hideTerminal(session);
  };
  const title =
    program.kind === "command" ? `claude ${program.text}` : t("terminal-title", { kind: program.kind });
  return (
    <section className="terminal-pane" aria-label={t("app-command", { name: "terminal" })}>
      <Splitter name="terminal" edge="top" min={90} />
      <div className="terminal-bar row">
        <span className="eyebrow truncate">{title}</span>
        <span className="grow truncate muted small">
          {exit !== undefined && t("terminal-ended", { code: exit })}
          {exit === undefined && program.kind === "command" && t("terminal-own-screen")}
        </span>
        <IconButton
          small
          icon={X}
          label={outlivesPane(program) ? t("terminal-hide") : t("close")}
          onClick={close}
        />
      </div>
      <ProblemView problem={problem} onRetry={() => showTerminal(session, program)} />
      <div ref={place} className="terminal-place" />
    </section>
  );
}
