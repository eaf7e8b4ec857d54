// Each change of a draft is stored at once, so a crash loses none.

import { create } from "zustand";
import { asProblem, call, type Image, type Problem } from "../backend";
import { showSession } from "./app";

export interface Draft {
  text: string;
  images: Image[];
  loaded: boolean;
  /** An input method is at work in the composer. */
  composing: boolean;
  /** Why it could not be stored or sent. */
  problem?: Problem;
}

const EMPTY: Draft = { text: "", images: [], loaded: false, composing: false };
const useDrafts = create<Record<string, Draft>>(() => ({}));

const draftOf = (session: string) => useDrafts.getState()[session] ?? EMPTY;
export const useDraft = <T>(session: string, pick: (draft: Draft) => T) =>
  useDrafts((drafts) => pick(drafts[session] ?? EMPTY));
export const hasContent = ({ text, images }: Draft) => text.trim() !== "" || images.length > 0;

export function markDraft(session: string, change: Partial<Draft>) {
  useDrafts.setState({ [session]: { ...draftOf(session), ...change } });
}

/** Does one session's loading, saving and sending in order. */
class Keeper {
  private work = Promise.resolve();
  private saveIsDue = false;
  private storedImages?: Image[];

  constructor(private session: string) {
    this.next(async () => {
      try {
        const stored = await call("draft", { session });
        const { text, images } = draftOf(session);
        this.storedImages = stored.images;
        markDraft(session, { text: stored.text + text, images: [...stored.images, ...images] });
      } finally {
        markDraft(session, { loaded: true });
      }
    });
  }

  next(step: () => Promise<void>) {
    this.work = this.work
      .then(step)
      .catch((error: unknown) => markDraft(this.session, { problem: asProblem(error) }));
  }

  save() {
    if (this.saveIsDue) return;
    this.saveIsDue = true;
    this.next(async () => {
      this.saveIsDue = false;
      const { text, images } = draftOf(this.session);
      await call("set_draft", {
        session: this.session,
        text,
        images: images === this.storedImages ? null : images,
      });
      this.storedImages = images;
    });
  }
}

const keepers = new Map<string, Keeper>();

/** Loads the stored draft on first use. */
export function keepDraft(session: string) {
  const keeper = keepers.get(session) ?? new Keeper(session);
  keepers.set(session, keeper);
  return keeper;
}

export function editDraft(session: string, edit: (draft: Draft) => Partial<Draft>) {
  markDraft(session, { ...edit(draftOf(session)), problem: undefined });
  keepDraft(session).save();
}

/** The draft stays until the core has stored the message. What was typed meanwhile stays after that. */
export function sendDraft(session: string, onSent: () => void) {
  keepDraft(session).next(async () => {
    const sent = draftOf(session);
    if (!hasContent(sent)) return;
    const message = { id: crypto.randomUUID(), text: sent.text, images: sent.images };
    await call("send_message", { session, message });
    editDraft(session, ({ text, images }) => ({
      text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
      images: images.filter((image) => !sent.images.includes(image)),
    }));
    onSent();
  });
}

/** Adds a paragraph to a session's draft, and shows it. */
export function appendToDraft(session: string, paragraph: string) {
  keepDraft(session).next(() => {
    editDraft(session, ({ text }) => ({ text: text ? `${text}\n\n${paragraph}` : paragraph }));
    showSession(session);
    return Promise.resolve();
  });
}
