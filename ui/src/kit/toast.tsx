import { Check } from "lucide-react";
import { useEffect, useRef } from "react";
import { create } from "zustand";
import { asProblem, type Problem } from "../backend";
import { Callout, ProblemView } from "./Callout";

const useToasts = create<{ id: number; message: string | Problem }[]>(() => []);
let lastId = 0;

function dismiss(id: number) {
  useToasts.setState((toasts) => toasts.filter((toast) => toast.id !== id), true);
}

/** Words confirm something briefly. A problem stays long enough to be read. */
export function toast(message: string | Problem) {
  const id = ++lastId;
  useToasts.setState((toasts) => [...toasts.slice(-2), { id, message }], true);
  setTimeout(() => dismiss(id), typeof message === "string" ? 3000 : 15_000);
}

/** Shows a failure as a toast, and then gives undefined. */
export async function attempt<T>(work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    toast(asProblem(error));
  }
}

export function Toasts() {
  const toasts = useToasts();
  const ref = useRef<HTMLDivElement>(null);
  // Shown anew for each toast, so that it lies above a modal that opened meanwhile.
  useEffect(() => {
    ref.current?.togglePopover(false);
    ref.current?.togglePopover(toasts.length > 0);
  }, [toasts]);
  return (
    <div ref={ref} className="toasts" popover="manual">
      {toasts.map(({ id, message }) =>
        typeof message === "string" ? (
          <Callout key={id} tone="ok" icon={Check} role="status">
            {message}
          </Callout>
        ) : (
          <ProblemView key={id} problem={message} onDismiss={() => dismiss(id)} />
        ),
      )}
    </div>
  );
}
