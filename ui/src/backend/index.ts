// This is the only module that talks to the window's program and, through that, to the service.

import { Channel, invoke } from "@tauri-apps/api/core";
import type { Calls, Event, Problem } from "./protocol";

export type * from "./protocol";
export type CallName = keyof Calls;
export type Input<Name extends CallName> = Calls[Name]["input"];
export type Output<Name extends CallName> = Calls[Name]["output"];

/** Makes a call to the service. It rejects with a `Problem`. */
export function call<Name extends CallName>(name: Name, input: Input<Name>): Promise<Output<Name>> {
  return invoke("call", { name, input });
}

const listeners = new Set<(event: Event) => void>();

/** Returns the function that stops listening. */
export function onEvent(listener: (event: Event) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Starts the flow of events. The page calls it once. */
export function subscribe(): Promise<void> {
  const channel = new Channel<Event[]>((batch) => {
    for (const event of batch) for (const listener of listeners) listener(event);
  });
  return invoke("subscribe", { channel });
}

let zoom = 1;

export function setZoom(factor: number) {
  zoom = factor;
  return invoke<null>("set_zoom", { factor });
}

export interface Dropped {
  at: { x: number; y: number };
  files: {
    path: string;
    /** This is null unless the file is an image. */ mediaType: string | null;
    isScaled?: true;
  }[];
}

/** WebKitGTK's drop event has no files, so the window's program reports them. Returns the function that stops listening. */
export function onDropped(listener: (dropped: Dropped) => void): () => void {
  const listening = new AbortController();
  const report = (event: globalThis.Event) => {
    // The window's program measures in its own pixels, which the page's zoom does not change.
    const { at, files } = (event as CustomEvent<Dropped>).detail;
    listener({ at: { x: at.x / zoom, y: at.y / zoom }, files });
  };
  addEventListener("dropped", report, listening);
  return () => listening.abort();
}
export const readDropped = (path: string) => invoke<ArrayBuffer>("read_dropped", { path });
/** Returns a dropped file's path on the session's machine, after copying it there if that is needed. */
export const placeDropped = (session: string, path: string) =>
  invoke<string>("place_dropped", { session, path });
/** Returns the files that were copied in a file manager. They can then be read like dropped files. */
export const copiedFiles = () => invoke<Dropped["files"]>("copied_files");

/** Returns null if the user cancelled. */
export const pickLocalFolder = () => invoke<string | null>("pick_folder");
/** Asks where to save, suggesting `name`. */
export const saveText = (name: string, text: string) => invoke<unknown>("save_text", { name, text });
export const openLink = (url: string) => invoke<null>("open_link", { url });
/** Returns false if the user's editor runs in a terminal, or cannot reach the session's machine. */
export const openInEditor = (path: string, line: number) => invoke<boolean>("open_in_editor", { path, line });
/** The window's program is asked, because the web view knows only the locales that are installed. */
export const systemLanguage = () => invoke<string>("system_language");
export const quit = () => invoke<null>("quit");

type LinkCommand =
  { kind: "try_again" | "copy" } | { kind: "answer"; question: string; answer: string | null };
export const steerLink = (order: LinkCommand) => invoke<null>("steer_link", { order });
/** Returns the port on this machine that leads to this port of the host. */
export const forwardPort = (port: number) => invoke<number>("forward_port", { port });
export const sshHosts = () => invoke<string[]>("ssh_hosts");
export const openRemote = (host: string) => invoke<null>("open_remote", { host });

/** Turns whatever was thrown into a problem that can be shown. */
export function asProblem(error: unknown): Problem {
  if (typeof error === "object" && error && !(error instanceof Error) && "code" in error) {
    return error as Problem;
  }
  return { code: "window", message: { en: String(error), de: String(error) } };
}
