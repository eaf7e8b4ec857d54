import type { ReviewFile, ReviewNotes } from "../backend";

export { editNotes, useNotes, useNotesLoaded } from "../state";

export const keyOf = ({ part, path }: ReviewFile) => `${part} ${path}`;
export const isViewed = (viewed: ReviewNotes["viewed"], file: ReviewFile) =>
  viewed[keyOf(file)] === file.version;
