// What the user has entered on the start page. It outlasts the page and the window.

import { create } from "zustand";
import { persist } from "zustand/middleware";
import { useConnection } from "../state";

export interface StartDraft {
  task: string;
  /** Until the user chooses, it is the folder of the session that was created last. */
  folder?: string;
  /** Until the user chooses, the folder's own profile applies. Null asks for none. */
  profile?: string | null;
  /** Until the user chooses, those of the folder's last session apply. */
  choices?: FolderChoices;
  branch: string;
}

export interface FolderChoices {
  worktree: boolean;
  base: string;
}

interface StartForm {
  /** There is one draft for each machine that sessions run on. */
  drafts: Record<string, StartDraft>;
  choices: Record<string, FolderChoices>;
}

const EMPTY_DRAFT: StartDraft = { task: "", branch: "" };
const USUAL_CHOICES: FolderChoices = { worktree: false, base: "" };

const useStartForm = create<StartForm>()(
  persist((): StartForm => ({ drafts: {}, choices: {} }), { name: "start page" }),
);

const machine = () => useConnection.getState().host ?? "";
const keyOf = (folder: string) => `${machine()}:${folder.replace(/[/\\]+$/, "")}`;

export const useStartDraft = () => useStartForm(({ drafts }) => drafts[machine()] ?? EMPTY_DRAFT);
export const useFolderChoices = (folder: string) =>
  useStartForm(({ choices }) => choices[keyOf(folder)] ?? USUAL_CHOICES);

export function editStartDraft(edit: (draft: StartDraft) => Partial<StartDraft>) {
  useStartForm.setState(({ drafts }) => {
    const draft = drafts[machine()] ?? EMPTY_DRAFT;
    return { drafts: { ...drafts, [machine()]: { ...draft, ...edit(draft) } } };
  });
}

export function clearStartDraft() {
  useStartForm.setState(({ drafts }) => ({ drafts: { ...drafts, [machine()]: EMPTY_DRAFT } }));
}

export function rememberChoices(folder: string, chosen: FolderChoices) {
  useStartForm.setState(({ choices }) => ({ choices: { ...choices, [keyOf(folder)]: chosen } }));
}
