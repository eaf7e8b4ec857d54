import type { Entry } from "../backend";

export interface EntryProps {
  session: string;
  folder: string;
  entry: Entry;
  /** This is the `seq` that was jumped to, if it is this entry's or lies inside its subagent. */
  hit?: number;
  /** A rewind has removed the entry from the conversation. */
  cut?: boolean;
  /** The entry is a step of an open fold, where it also says who decided and whether that was billed. */
  isUnfolded?: boolean;
}
