import type { ReviewFile, ReviewNotes } from "../backend";

export const keyOf = ({ part, path }: ReviewFile) => `${part} ${path}`;
export const isViewed = (viewed: ReviewNotes["viewed"], file: ReviewFile) =>
  viewed[keyOf(file)] === file.version;
