// Each change of a draft is stored at once, so a crash loses none.

import { create } from "zustand";
import { asProblem, call, type Image, type Message, type Problem } from "../backend";
import { showSession } from "./app";

export interface Draft {
  text: string;
  images: Image[];
  /** Long pastes and the paths of attachments, by the words that stand for each in `text`. */
  folded: Record<string, string>;
  /** How many attachments are on their way. */
  attaching: number;
  loaded: boolean;
  /** An input method is at work in the composer. */
  composing: boolean;
  /** Why it could not be stored or sent. */
  problem?: Problem;
}

const EMPTY: Draft = { text: "", images: [], folded: {}, attaching: 0, loaded: false, composing: false };
const useDrafts = create<Record<string, Draft>>(() => ({}));

export const draftOf = (session: string) => useDrafts.getState()[session] ?? EMPTY;
export const useDraft = <T>(session: string, pick: (draft: Draft) => T) =>
  useDrafts((drafts) => pick(drafts[session] ?? EMPTY));
export const hasContent = ({ text, images }: Draft) => text.trim() !== "" || images.length > 0;

export function unfolded({ text, folded }: Draft) {
  return text.replace(
    /\[[^[\]\n]{1,80}\]/g,
    (words) => (Object.hasOwn(folded, words) && folded[words]) || words,
  );
}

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
      const { images } = draftOf(this.session);
      await call("set_draft", {
        session: this.session,
        text: unfolded(draftOf(this.session)),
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

/** The draft stays until `deliver` has said how much of it was taken. What was typed meanwhile stays after that. */
export function sendDraft(session: string, deliver: (message: Message) => Promise<"all" | "text">) {
  keepDraft(session).next(async () => {
    const sent = draftOf(session);
    if (!hasContent(sent)) return;
    const keepsImages =
      (await deliver({ id: crypto.randomUUID(), text: unfolded(sent), images: sent.images })) === "text";
    editDraft(session, ({ text, images, folded }) => ({
      folded: text === sent.text ? {} : folded,
      text: text.startsWith(sent.text) ? text.slice(sent.text.length) : text,
      images: keepsImages ? images : images.filter((image) => !sent.images.includes(image)),
    }));
  });
}

/** Adds a paragraph to a session's draft, and shows it. */
export function appendToDraft(session: string, paragraph: string, more: Image[] = []) {
  keepDraft(session).next(() => {
    editDraft(session, ({ text, images }) => ({
      text: text ? `${text}\n\n${paragraph}` : paragraph,
      images: more.length > 0 ? [...images, ...more] : images,
    }));
    showSession(session);
    return Promise.resolve();
  });
}
