import { Check, CircleAlert } from "lucide-react";
import { useEffect, useRef } from "react";
import { create } from "zustand";
import { asProblem, type Problem } from "../backend";
import { useFormat } from "../i18n";
import { Callout } from "./Callout";

interface Toast {
  message: string | Problem;
  /** What the message is about, if the user may be looking at something else by now. */
  subject?: string;
  staysUntilDismissed?: boolean;
}

const MAX_TIMED_TOASTS = 3;
const useToasts = create<(Toast & { id: number })[]>(() => []);
let lastId = 0;

function dismiss(id: number) {
  useToasts.setState((toasts) => toasts.filter((toast) => toast.id !== id), true);
}

function show(toast: Toast) {
  const id = ++lastId;
  const isSame = ({ message, subject }: Toast) =>
    JSON.stringify([message, subject]) === JSON.stringify([toast.message, toast.subject]);
  const toasts = [...useToasts.getState().filter((other) => !isSame(other)), { ...toast, id }];
  const crowdedOut = toasts.filter((other) => !other.staysUntilDismissed).slice(0, -MAX_TIMED_TOASTS);
  useToasts.setState(
    toasts.filter((other) => !crowdedOut.includes(other)),
    true,
  );
  return id;
}

/** A string confirms something briefly. A problem stays long enough to be read. */
export function toast(message: string | Problem) {
  const id = show({ message });
  setTimeout(() => dismiss(id), typeof message === "string" ? 3000 : 15_000);
}

/** Reports a failure that may arrive while the user is away from the window. */
export function toastUntilDismissed(problem: Problem, subject?: string) {
  show({ message: problem, subject, staysUntilDismissed: true });
}

/** Shows a failure as a toast, and then returns undefined. */
export async function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    toast(asProblem(error));
  }
}

export function Toasts() {
  const toasts = useToasts();
  const format = useFormat();
  const ref = useRef<HTMLDivElement>(null);
  // The popover is shown anew for each toast, so that it lies above a modal that opened meanwhile.
  useEffect(() => {
    ref.current?.togglePopover(false);
    ref.current?.togglePopover(toasts.length > 0);
  }, [toasts]);
  return (
    <div ref={ref} className="toasts" popover="manual">
      {toasts.map(({ id, message, subject }) =>
        typeof message === "string" ? (
          <Callout key={id} tone="ok" icon={Check} role="status">
            {message}
          </Callout>
        ) : (
          <Callout key={id} tone="danger" icon={CircleAlert} role="alert" onDismiss={() => dismiss(id)}>
            {subject && <strong className="truncate">{subject}</strong>}
            <p className="problem-message" data-code={message.code}>
              {format.text(message.message)}
            </p>
          </Callout>
        ),
      )}
    </div>
  );
}
