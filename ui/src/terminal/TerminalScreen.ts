// Draws one of the service's terminals with xterm.js. It outlasts its pane, which is unmounted when the user looks elsewhere.

import { FitAddon } from "@xterm/addon-fit";
import { WebLinksAddon } from "@xterm/addon-web-links";
import { Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import { createStore } from "zustand";
import { asProblem, call, openLink, type Problem, type TerminalProgram } from "../backend";
import { attempt, copy, finishTypeAhead, isTerminalKey, moveFocus } from "../kit";
import { adoptStyles, followTheme } from "./theme";

const screens = new Map<string, TerminalScreen>();
/** These requests have had the focus once. Returning to their session must not move it again. */
const focused = new WeakSet<TerminalProgram>();

/** Says whether a program keeps running while its pane is hidden. */
export const outlivesPane = ({ kind }: TerminalProgram) => kind === "shell" || kind === "editor";

const visit = (_: MouseEvent, url: string) => void attempt(openLink(url));
const asBinary = (text: string) =>
  Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte)).join("");

export class TerminalScreen {
  readonly key = crypto.randomUUID();
  readonly store = createStore<{ problem?: Problem; exit?: number }>(() => ({}));
  private readonly terminal = new Terminal({
    fontSize: 12,
    scrollback: 5000,
    minimumContrastRatio: 4.5,
    linkHandler: { activate: visit },
  });
  private readonly fit = new FitAddon();
  private readonly element = document.createElement("div");
  private id?: Promise<string>;
  /** This was typed while earlier keys were still being sent. */
  private unsent = "";
  private isSending = false;
  /** Replayed output can hold queries to the terminal, whose answers must not be sent as if they were typed. */
  private isReplaying = false;
  private stopStyles?: () => void;

  private constructor(
    private session: string,
    private program: TerminalProgram,
  ) {}

  /** A running shell or editor is reused. Any other program starts anew for each request. */
  static of(session: string, program: TerminalProgram): TerminalScreen {
    const slot = `${session} ${program.kind}`;
    const known = screens.get(slot);
    const goesOn = outlivesPane(program) && known?.hasEnded === false;
    if (known && (known.program === program || goesOn)) return known;
    known?.terminal.dispose();
    known?.stopStyles?.();
    const screen = new TerminalScreen(session, program);
    screens.set(slot, screen);
    return screen;
  }

  private get hasEnded() {
    const { exit, problem } = this.store.getState();
    return exit !== undefined || problem !== undefined;
  }

  /** Attaches the terminal to an element, and returns the function that detaches it. */
  showIn(place: HTMLElement): () => void {
    place.append(this.element);
    const stopTheme = followTheme(this.terminal, place);
    if (!this.id) this.start();
    const sizes = new ResizeObserver(() => place.clientWidth && this.fit.fit());
    sizes.observe(place);
    return () => {
      sizes.disconnect();
      stopTheme();
      this.element.remove();
    };
  }

  focusFor(request: TerminalProgram) {
    if (focused.has(request)) return;
    focused.add(request);
    const { text, isSubmitted } = finishTypeAhead();
    moveFocus(this.terminal);
    if (text) void this.type(asBinary(isSubmitted ? `${text}\r` : text));
  }

  end() {
    void this.id?.then((terminal) => call("close_terminal", { terminal })).catch(() => undefined);
  }

  private start() {
    const { terminal, session, program } = this;
    this.stopStyles = adoptStyles(this.element);
    terminal.loadAddon(this.fit);
    terminal.loadAddon(new WebLinksAddon(visit));
    terminal.open(this.element);
    this.fit.fit();
    terminal.attachCustomKeyEventHandler((event) => this.takes(event));
    terminal.onData((text) => void this.type(asBinary(text)));
    terminal.onBinary((bytes) => void this.type(bytes));
    const id = (this.id = call("open_terminal", {
      session,
      program,
      size: { columns: terminal.cols, rows: terminal.rows },
    }));
    terminal.onResize(({ cols: columns, rows }) => {
      // The error is ignored, because the reading loop reports a terminal that has ended.
      id.then((terminal) => call("resize_terminal", { terminal, size: { columns, rows } })).catch(
        () => undefined,
      );
    });
    id.then((terminal) => this.read(terminal)).catch((error: unknown) =>
      this.store.setState({ problem: asProblem(error) }),
    );
  }

  /** Says whether the terminal handles a key. Otherwise the page does. */
  private takes(event: KeyboardEvent) {
    const edits = event.ctrlKey && event.shiftKey;
    if (edits && event.code === "KeyC" && event.type === "keydown") void copy(this.terminal.getSelection());
    return !isTerminalKey(event) && !(edits && ["KeyC", "KeyV"].includes(event.code));
  }

  /** The next read waits until this one is drawn, so a flood never piles up. */
  private async read(terminal: string) {
    for (let from = 0; ;) {
      const { data, next, exit } = await call("read_terminal", { terminal, from });
      this.isReplaying = from === 0 && next > 4096;
      await new Promise<void>((drawn) =>
        this.terminal.write(
          Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
          drawn,
        ),
      );
      this.isReplaying = false;
      from = next;
      if (exit === null) continue;
      this.end();
      return this.store.setState({ exit });
    }
  }

  /** Sends input one call at a time, because two calls could overtake each other. */
  private async type(bytes: string) {
    if (this.isReplaying || !this.id || this.hasEnded) return;
    this.unsent += bytes;
    if (this.isSending) return;
    this.isSending = true;
    while (this.unsent) {
      const data = btoa(this.unsent);
      this.unsent = "";
      await attempt(this.id.then((terminal) => call("write_terminal", { terminal, data })));
    }
    this.isSending = false;
  }
}
