// Each change of a draft is stored at once, so a crash loses none.

import { create } from "zustand";
import { asProblem, call, type Image, type Message, type Problem } from "../backend";
import { showSession } from "./app";

export interface Draft {
  text: string;
  images: Image[];
  /** This maps each placeholder in `text` to the long paste or the attachment's path that it stands for. */
  placeholders: Record<string, string>;
  /** This counts the attachments that are still being added. */
  attaching: number;
  loaded: boolean;
  /** An input method is composing a character in the composer. */
  composing: boolean;
  /** It is on its way to the service, and is cleared when that has taken it. */
  sending?: boolean;
  /** The user pressed Enter before the composer was there. */
  sendsAtOnce?: boolean;
  /** This says why the draft could not be stored or sent. */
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

/** Runs the loading, saving and sending of one session's draft, one step after the other. */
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
        patchDraft(session, {
          text: [stored.text, text].filter(Boolean).join("\n\n"),
          images: [...stored.images, ...images],
        });
      } finally {
        patchDraft(session, { loaded: true });
      }
    });
  }

  next(step: () => Promise<void>) {
    this.work = this.work
      .then(step)
      .catch((error: unknown) => patchDraft(this.session, { problem: asProblem(error) }));
    return this.work;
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

/** Returns a session's queue. The first call loads the stored draft. */
export function draftQueueOf(session: string) {
  const queue = queues.get(session) ?? new DraftQueue(session);
  queues.set(session, queue);
  return queue;
}

export function editDraft(session: string, edit: (draft: Draft) => Partial<Draft>) {
  patchDraft(session, { ...edit(draftOf(session)), problem: undefined });
  draftQueueOf(session).save();
}

export interface Delivery {
  /** A command takes no images, so they stay in the draft. */
  isCommand: boolean;
  /** The words that a command had no use for stay too. */
  remainder?: string;
}

/**
 * The draft stays until `deliver` has succeeded. What the user has typed meanwhile stays after that.
 * An empty draft is delivered only if `hasMore` says that something else goes with it.
 */
export function sendDraft(
  session: string,
  deliver: (message: Message) => Promise<Delivery>,
  hasMore = () => false,
) {
  draftQueueOf(session).next(async () => {
    const sent = draftOf(session);
    if (!hasContent(sent) && !hasMore()) return;
    patchDraft(session, { sending: true });
    const message = { id: crypto.randomUUID(), text: expandPlaceholders(sent), images: sent.images };
    const { isCommand, remainder = "" } = await deliver(message).catch((error: unknown) => {
      patchDraft(session, { sending: false });
      throw error;
    });
    editDraft(session, ({ text, images, placeholders }) => ({
      sending: false,
      placeholders: text === sent.text ? {} : placeholders,
      text: text.startsWith(sent.text) ? remainder + text.slice(sent.text.length) : text,
      images: isCommand ? images : images.filter((image) => !sent.images.includes(image)),
    }));
  });
}

/** Adds a paragraph at the end of a session's draft. */
export function addParagraph(session: string, paragraph: string, more: Image[] = []) {
  editDraft(session, ({ text, images }) => ({
    text: text ? `${text}\n\n${paragraph}` : paragraph,
    images: more.length > 0 ? [...images, ...more] : images,
  }));
}

/** Adds a paragraph once the draft's earlier work is done, and shows the session. */
export function appendToDraft(session: string, paragraph: string, more: Image[] = []) {
  void draftQueueOf(session).next(async () => {
    addParagraph(session, paragraph, more);
    showSession(session);
  });
}
