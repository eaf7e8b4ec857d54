/** The entry at the top of the view, and how many pixels of its row have scrolled out of sight. */
export interface ReadingPosition {
  seq: number;
  offset: number;
}

/** For each session, this keeps where the user was reading. A session that was left at its end has no entry. */
export const readingPositions = new Map<string, ReadingPosition>();
