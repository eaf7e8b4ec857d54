import { ChevronDown, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { EntryProps } from "./entryProps";

/** This remembers which entries the user has expanded, because a row is unmounted when it scrolls out of sight. */
const choices = new Map<string, boolean>();

export function useExpanded({ session, entry, hit }: EntryProps, byDefault: boolean) {
  const key = `${session} ${entry.seq}`;
  const [choice, setChoice] = useState(hit === undefined ? choices.get(key) : true);
  const open = choice ?? byDefault;
  const toggle = () => {
    choices.set(key, !open);
    setChoice(!open);
  };
  return [open, toggle] as const;
}

export function ExpandButton({
  open,
  onToggle,
  children,
}: {
  open: boolean;
  onToggle: () => void;
  children: ReactNode;
}) {
  return (
    <button className="fold row" aria-expanded={open} onClick={onToggle}>
      {children}
      {open ? <ChevronDown className="muted" aria-hidden /> : <ChevronRight className="muted" aria-hidden />}
    </button>
  );
}
