// Pages through one session's entries, or one subagent's, and keeps them current.

import { useEffect, useState } from "react";
import { createStore, useStore } from "zustand";
import { asProblem, call, type Event, type Input, onEvent, type Problem } from "../backend";
import { isTyping } from "../kit";
import { isOpenCall, lastSeq, type LoadedEntries, withEvent } from "./loadedEntries";

type Anchor = Input<"entries">["anchor"];

interface State {
  loaded?: LoadedEntries;
  /** The last change added or removed entries at the start. */
  shifted: boolean;
  /** Counts the times that all entries were replaced. */
  round: number;
  /** This is the entry that the feed was last opened at. */
  target?: number;
  problem?: Problem;
}

const PAGE = 60;
/** While the user types, streaming text is drawn only this often, because each frame delays a key. */
const REDRAW_WHILE_TYPING_MS = 1000;

export class Feed {
  readonly store = createStore<State>(() => ({ shifted: false, round: 0 }));
  /** These events have arrived since the running request was sent, so its answer may be older than they are. */
  private meanwhile: Event[] | null = null;
  private undrawn: Event[] = [];
  /** Another program has written while a request was running. */
  private isBehind = false;

  constructor(
    private session: string,
    private parent: string | null,
  ) {}

  private get loaded() {
    return this.store.getState().loaded;
  }

  listen() {
    return onEvent((event) => {
      if (event.kind === "reconnected") this.catchUp();
      if (event.kind === "sessions_changed") this.followOtherPrograms();
      if ((event.kind !== "entry" && event.kind !== "delta") || event.session !== this.session) return;
      this.meanwhile?.push(event);
      const isFirst = this.undrawn.push(event) === 1;
      if (event.kind === "entry" || !isTyping()) this.draw();
      else if (isFirst) setTimeout(() => this.draw(), REDRAW_WHILE_TYPING_MS);
    });
  }

  private draw() {
    const events = this.undrawn.splice(0);
    const loaded = this.loaded && this.withEvents(this.loaded, events);
    if (loaded !== this.loaded) this.store.setState({ loaded, shifted: false });
  }

  private withEvents(loaded: LoadedEntries, events: Event[]) {
    return events.reduce((loaded, event) => withEvent(loaded, this.parent, event), loaded);
  }

  /** Loads the page around an entry, or the last page if none is named. */
  open(target?: number) {
    const round = this.store.getState().round + 1;
    const anchor: Anchor = target === undefined ? { kind: "latest" } : { kind: "around", seq: target };
    void this.load(anchor, (loaded) => ({ loaded, round, target }));
  }

  /** Reads what is in memory again, and what follows it, so that a reader keeps their place. */
  private catchUp() {
    const { entries = [], moreBefore = false } = this.loaded ?? {};
    if (!entries[0]) return this.open();
    const anchor = { kind: "after", seq: entries[0].seq - 1 } as const;
    void this.load(anchor, (page) => ({ loaded: { ...page, moreBefore } }), entries.length + PAGE);
  }

  earlier() {
    const seq = this.loaded?.entries[0]?.seq;
    if (this.meanwhile || !this.loaded?.moreBefore || seq === undefined) return;
    void this.load(
      { kind: "before", seq },
      ({ entries, moreBefore }, known = { entries: [], moreBefore, moreAfter: false }) => ({
        loaded: { ...known, entries: [...entries, ...known.entries], moreBefore },
        shifted: true,
      }),
    );
  }

  later() {
    if (!this.meanwhile && this.loaded?.moreAfter) this.readFrom(lastSeq(this.loaded.entries));
  }

  /** No event tells what a script or a terminal has stored, be it a new entry or the end of a call. */
  private followOtherPrograms() {
    this.isBehind = this.meanwhile !== null;
    if (this.isBehind || this.loaded?.moreAfter !== false) return;
    const { entries } = this.loaded;
    this.readFrom(entries.find(isOpenCall)?.seq ?? lastSeq(entries));
  }

  /** Reads this entry and the later ones again, and one page more. */
  private readFrom(seq: number) {
    const again = this.loaded?.entries.filter((entry) => entry.seq > seq).length ?? 0;
    void this.load(
      { kind: "after", seq: Math.max(0, seq - 1) },
      ({ entries, moreAfter }, known = { entries: [], moreBefore: false, moreAfter }) => ({
        loaded: {
          ...known,
          entries: [...known.entries.filter((entry) => entry.seq < seq), ...entries],
          moreAfter,
        },
      }),
      again + PAGE,
    );
  }

  /** Drops entries that are far from those between `first` and `last`, on one side at a time. */
  trim(first: number, last: number) {
    if (this.meanwhile || !this.loaded) return;
    const { entries } = this.loaded;
    if (first > 3 * PAGE) {
      const loaded = { ...this.loaded, entries: entries.slice(first - 2 * PAGE), moreBefore: true };
      this.store.setState({ loaded, shifted: true });
    } else if (entries.length - last > 4 * PAGE) {
      const loaded = { ...this.loaded, entries: entries.slice(0, last + 3 * PAGE), moreAfter: true };
      this.store.setState({ loaded, shifted: false });
    }
  }

  private async load(
    anchor: Anchor,
    merge: (page: LoadedEntries, known?: LoadedEntries) => Partial<State> & { loaded: LoadedEntries },
    limit = PAGE,
  ) {
    const events: Event[] = (this.meanwhile = []);
    try {
      const page = await call("entries", { session: this.session, parent: this.parent, anchor, limit });
      if (this.meanwhile !== events) return;
      const next = merge(page, this.loaded);
      const loaded = this.withEvents(next.loaded, events);
      this.store.setState({ shifted: false, problem: undefined, ...next, loaded });
    } catch (error) {
      this.store.setState({ problem: asProblem(error) });
    } finally {
      if (this.meanwhile === events) this.meanwhile = null;
      if (this.isBehind) this.followOtherPrograms();
    }
  }
}

/** Opens at `jump`, and again whenever that is a new object. */
export function useFeed(session: string, parent: string | null, jump: { seq: number } | null) {
  const [feed] = useState(() => new Feed(session, parent));
  useEffect(() => {
    return feed.listen();
  }, [feed]);
  useEffect(() => {
    feed.open(jump?.seq);
  }, [feed, jump]);
  return { feed, ...useStore(feed.store) };
}
