// Each change of a draft is stored at once, so a crash loses none.

import { create } from "zustand";
import { asProblem, call, type Image, type Message, type Problem } from "../backend";
import { showSession } from "./app";

export interface Draft {
  text: string;
  images: Image[];
  /** Long pastes and the paths of attachments, by the words that stand for each in `text`. */
  placeholders: Record<string, string>;
  /** How many attachments are on their way. */
  attaching: number;
  loaded: boolean;
  /** An input method is at work in the composer. */
  composing: boolean;
  /** Why it could not be stored or sent. */
  problem?: Problem;
}

const EMPTY: Draft = {
  text: "",
  images: [],
  placeholders: {},
  attaching: 0,
  loaded: false,
  composing: false,
};
const useDrafts = create<Record<string, Draft>>(() => ({}));

export const draftOf = (session: string) => useDrafts.getState()[session] ?? EMPTY;
export const useDraft = <T>(session: string, pick: (draft: Draft) => T) =>
  useDrafts((drafts) => pick(drafts[session] ?? EMPTY));
export const hasContent = ({ text, images }: Draft) => text.trim() !== "" || images.length > 0;

export function expandPlaceholders({ text, placeholders }: Draft) {
  return text.replace(
    /\[[^[\]\n]{1,80}\]/g,
    (placeholder) => (Object.hasOwn(placeholders, placeholder) && placeholders[placeholder]) || placeholder,
  );
}

export function patchDraft(session: string, change: Partial<Draft>) {
  useDrafts.setState({ [session]: { ...draftOf(session), ...change } });
}

/** Does one session's loading, saving and sending in order. */
class DraftQueue {
  private work = Promise.resolve();
  private saveIsDue = false;
  private storedImages?: Image[];

  constructor(private session: string) {
    this.next(async () => {
      try {
        const stored = await call("draft", { session });
        const { text, images } = draftOf(session);
        this.storedImages = stored.images;
        patchDraft(session, { text: stored.text + text, images: [...stored.images, ...images] });
      } finally {
        patchDraft(session, { loaded: true });
      }
    });
  }

  next(step: () => Promise<void>) {
    this.work = this.work
      .then(step)
      .catch((error: unknown) => patchDraft(this.session, { problem: asProblem(error) }));
  }

  save() {
    if (this.saveIsDue) return;
    this.saveIsDue = true;
    this.next(async () => {
      this.saveIsDue = false;
      const { images } = draftOf(this.session);
      await call("set_draft", {
        session: this.session,
        text: expandPlaceholders(draftOf(this.session)),
        images: images === this.storedImages ? null : images,
      });
      this.storedImages = images;
    });
  }
}

const queues = new Map<string, DraftQueue>();

/** Loads the stored draft on first use. */
export function draftQueueOf(session: string) {
  const queue = queues.get(session) ?? new DraftQueue(session);
  queues.set(session, queue);
  return queue;
}

export function editDraft(session: string, edit: (draft: Draft) => Partial<Draft>) {
  patchDraft(session, { ...edit(draftOf(session)), problem: undefined });
  draftQueueOf(session).save();
}

/** The draft stays until `deliver` has said how much of it was taken. What was typed meanwhile stays after that. */
export function sendDraft(session: string, deliver: (message: Message) => Promise<"all" | "text">) {
  draftQueueOf(session).next(async () => {
    const sent = draftOf(session);
    if (!hasContent(sent)) return;
    const keepsImages =
      (await deliver({ id: crypto.randomUUID(), text: expandPlaceholders(sent), images: sent.images })) ===
      "text";
    editDraft(session, ({ text, images, placeholders }) => ({
      placeholders: text === sent.text ? {} : placeholders,
      text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
      images: keepsImages ? images : images.filter((image) => !sent.images.includes(image)),
    }));
  });
}

/** Adds a paragraph to a session's draft, and shows it. */
export function appendToDraft(session: string, paragraph: string, more: Image[] = []) {
  draftQueueOf(session).next(() => {
    editDraft(session, ({ text, images }) => ({
      text: text ? `${text}\n\n${paragraph}` : paragraph,
      images: more.length > 0 ? [...images, ...more] : images,
    }));
    showSession(session);
    return Promise.resolve();
  });
}
