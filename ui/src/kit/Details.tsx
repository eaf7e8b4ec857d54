import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Shows a collapsed section. Its children are rendered only while it is open. */
export function Details({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details className="details" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="row">
        <ChevronRight aria-hidden /> {summary}
      </summary>
      {open && <div className="stack">{children}</div>}
    </details>
  );
}
