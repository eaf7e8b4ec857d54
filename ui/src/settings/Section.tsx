import { type ReactNode, useId } from "react";
import { Button } from "../kit";
import { useIsLocked } from "../state";
import { Locked } from "./Locked";

export function Section({ title, about, children }: { title: string; about?: string; children: ReactNode }) {
  const id = useId();
  return (
    <section className="settings-section stack" aria-labelledby={id}>
      <div>
        <h2 id={id}>{title}</h2>
        {about && <p className="muted">{about}</p>}
      </div>
      {children}
    </section>
  );
}

interface RevocableProps {
  /** This is the list's key in the config. */
  list: string;
  items: { name: string; note?: string }[];
  empty?: string;
  action: string;
  onRevoke: (name: string) => void;
}

/** Lists things that the user agreed to, each with the button that revokes it. */
export function Revocable({ list, items, empty, action, onRevoke }: RevocableProps) {
  const isLocked = useIsLocked();
  if (items.length === 0) return <p className="settings-empty muted">{empty}</p>;
  return (
    <ul className="settings-list plain-list">
      {items.map(({ name, note }) => (
        <li key={name} className="row wrap">
          <code className="grow">{name}</code>
          {note && <span className="muted">{note}</span>}
          {isLocked(list, name) ? (
            <Locked />
          ) : (
            <Button small aria-label={`${action}: ${name}`} onClick={() => onRevoke(name)}>
              {action}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
