// Stands in for the window's program and the service, behind Tauri's own mock of its IPC.

import type { Channel } from "@tauri-apps/api/core";
import { mockIPC } from "@tauri-apps/api/mocks";
import { act } from "@testing-library/react";
import type {
  About,
  CallName,
  Entry,
  Event,
  Input,
  Live,
  Message,
  Output,
  Problem,
  Session,
} from "../../src/backend";
import * as fixtures from "./fixtures";

type Handler<Name extends CallName> = (input: Input<Name>) => Output<Name> | Promise<Output<Name>>;
export type Handlers = { [Name in CallName]?: Handler<Name> };

export class StubBackend {
  sessions: Session[] = [];
  live = new Map<string, Live>();
  problems: Problem[] = [];
  entries: Record<string, Entry[]> = {};
  queues: Record<string, Message[]> = {};
  drafts: Record<string, string> = {};
  unsentInput: Record<string, Record<string, string>> = {};
  language = "en";
  /** The window's own commands, which are not calls to the service. */
  commands: Record<string, (args: unknown) => unknown> = { system_language: () => "en", ssh_hosts: () => [] };
  /** The names of the calls that had no handler. A test fails if there is one. */
  readonly unanswered: string[] = [];

  private calls: { name: string; input: unknown }[] = [];
  private channel?: Channel<Event[]>;
  private askCount = 0;

  /** What every screen asks for. A test adds the calls that it is about. */
  private handlers: Handlers = {
    first_screen: () => this.snapshot(),
    snapshot: () => this.snapshot(),
    appearance: () => ({ language: this.language, theme: "light", notifications: "all", steps: "folded" }),
    oversight: () => ({ managed: null, telemetry: null }),
    set_in_view: () => null,
    abilities: () => ({ commands: [], models: [] }),
    profile_names: () => [],
    folder_profile: () => null,
    changed_lines: () => ({ added: 0, removed: 0 }),
    search: () => ({ hits: [], more: false }),
    entries: ({ session }) => ({ entries: this.entries[session] ?? [], moreBefore: false, moreAfter: false }),
    turn_summaries: () => [],
    find_file: () => null,
    repository_commands: () => fixtures.repositoryCommands(),
    review_notes: () => ({ comments: [], viewed: {}, message: "" }),
    pasted_settings: () => [],
    queue_previews: ({ session }) =>
      (this.queues[session] ?? []).map(({ id, text, images }) => ({
        id,
        start: text,
        images: images.length,
      })),
    queued_message: ({ session, id }) => {
      const message = this.queues[session]?.find((queued) => queued.id === id);
      if (!message) throw new Error(`${id} is not queued`);
      return message;
    },
    draft: ({ session }) => ({ id: "draft", text: this.drafts[session] ?? "", images: [] }),
    set_draft: ({ session, text }) => {
      this.drafts[session] = text;
      return null;
    },
    unsent_input: ({ session }) => this.unsentInput[session] ?? {},
    set_unsent_input: ({ session, fields }) => {
      this.unsentInput[session] = fields;
      return null;
    },
    send_message: () => null,
    tell: () => null,
    refresh_pull_request: () => null,
    check_cost: () => ({ kind: "estimated", usd: 0.07 }),
    daily_limits: () => [],
    ran_in_terminal: () => false,
    session_usage: () => fixtures.figures(),
  };

  install() {
    mockIPC(async (command, args) => {
      if (command === "subscribe") {
        this.channel = (args as { channel: Channel<Event[]> }).channel;
        this.channel.onmessage([
          { kind: "link", link: { host: null, state: { kind: "up" }, question: null } },
        ]);
        return null;
      }
      if (command !== "call") return this.dispatch(command, args, this.commands[command]);
      const { name, input } = args as { name: CallName; input: unknown };
      return this.dispatch(name, input, this.handlers[name] as ((input: unknown) => unknown) | undefined);
    });
  }

  private async dispatch(name: string, input: unknown, handler?: (input: unknown) => unknown) {
    this.calls.push({ name, input });
    if (handler) return structuredClone(await handler(input));
    this.unanswered.push(name);
    throw fixtures.problem(`The stub has no answer to ${name}.`);
  }

  private snapshot() {
    return { sessions: this.sessions, live: [...this.live.values()], problems: this.problems, show: null };
  }

  on(handlers: Handlers) {
    Object.assign(this.handlers, handlers);
  }

  /** Leaves a call unanswered until the test resolves or rejects it. */
  defer<Name extends CallName>(name: Name) {
    let resolve: (output: Output<Name>) => void;
    let reject: (problem: Problem) => void;
    const answer = new Promise<Output<Name>>((...settlers) => ([resolve, reject] = settlers));
    this.on({ [name]: () => answer });
    return {
      resolve: (output: Output<Name>) => act(async () => resolve(output)),
      reject: (problem: Problem) => act(async () => reject(problem)),
    };
  }

  /** The input of each call with this name so far. */
  inputs<Name extends CallName>(name: Name) {
    return this.calls.filter((call) => call.name === name).map(({ input }) => input as Input<Name>);
  }

  intents() {
    return this.inputs("tell").map(({ intent }) => intent);
  }

  answers() {
    return this.intents().flatMap((intent) => (intent.kind === "answer" ? [intent.answer] : []));
  }

  emit(...events: Event[]) {
    return act(async () => this.channel?.onmessage(structuredClone(events)));
  }

  setLive(session: string, changes: Partial<Live>) {
    const live = fixtures.live(session, changes);
    this.live.set(session, live);
    return this.emit({ kind: "live", live });
  }

  /** Makes a working session wait for an answer. */
  ask(session: string, about: About) {
    return this.setLive(session, {
      activity: { kind: "working" },
      asks: [{ id: `ask-${++this.askCount}`, about }],
    });
  }
}
