// An operation is something that the user has started and that changes something, such as a commit.
// It belongs to its key, not to a component. So it runs once however often it is asked for, and its outcome
// reaches the user even if they have left its view.

import { hashKey, type MutationKey } from "@tanstack/react-query";
import { useCallback, useLayoutEffect, useSyncExternalStore } from "react";
import { asProblem } from "../backend";
import { queryClient } from "./queryClient";
import { toastUntilDismissed } from "./toast";

/** Says what is done and to what, such as `["review", session]`. */
export type OperationKey = MutationKey;

const cache = queryClient.getMutationCache();
const findOperation = (mutationKey: OperationKey) => cache.find({ mutationKey, exact: true });
const subscribe = (listener: () => void) => cache.subscribe(listener);

/** For each hashed key, this counts the mounted components that show the operation. */
const viewCounts = new Map<string, number>();

export const isOperationInView = (key: OperationKey) => viewCounts.has(hashKey(key));

function forgetOutcome(key: OperationKey) {
  const operation = findOperation(key);
  if (operation && operation.state.status !== "pending") cache.remove(operation);
}

/**
 * Runs `work`, unless an operation with this key is running already, and says whether it succeeded.
 * A failure that no view shows appears as a toast, under the heading `subject`.
 */
export async function runOperation(key: OperationKey, work: () => unknown, subject?: string) {
  if (findOperation(key)?.state.status === "pending") return false;
  forgetOutcome(key);
  const operation = cache.build(queryClient, { mutationKey: key, mutationFn: async () => work() });
  try {
    const result = await operation.execute(undefined);
    if (result === undefined || result === null) cache.remove(operation);
    return true;
  } catch (error) {
    if (!isOperationInView(key)) toastUntilDismissed(asProblem(error), subject);
    return false;
  }
}

/**
 * Shows an operation in a component. The outcome stays in `result` or `problem` until the component that has shown
 * it is unmounted. `run` says whether the work succeeded with its view still open, which is when a dialog may close.
 */
export function useOperation<Result = unknown>(key: OperationKey, subject?: string) {
  const hash = hashKey(key);
  const state = useSyncExternalStore(subscribe, () => findOperation(key)?.state);
  useLayoutEffect(() => {
    viewCounts.set(hash, (viewCounts.get(hash) ?? 0) + 1);
    return () => {
      const others = (viewCounts.get(hash) ?? 1) - 1;
      if (others > 0) return void viewCounts.set(hash, others);
      viewCounts.delete(hash);
      forgetOutcome(JSON.parse(hash) as OperationKey);
    };
  }, [hash]);
  const run = useCallback(
    async (work: () => Result | Promise<Result>) => {
      const key = JSON.parse(hash) as OperationKey;
      return (await runOperation(key, work, subject)) && isOperationInView(key);
    },
    [hash, subject],
  );
  return {
    run,
    busy: state?.status === "pending",
    result: state?.data as Result | undefined,
    problem: state?.status === "error" ? asProblem(state.error) : undefined,
    dismiss: () => forgetOutcome(key),
  };
}
