import type { Entry } from "../backend";

export interface EntryProps {
  session: string;
  folder: string;
  entry: Entry;
  /** The `seq` that was jumped to, if it is this entry's or lies inside its subagent. */
  hit?: number;
  /** It was taken back. */
  cut?: boolean;
}
