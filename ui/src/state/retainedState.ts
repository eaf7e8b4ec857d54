// What the user has half entered outlasts its form, which is unmounted whenever they look elsewhere.
// Text that they have typed is also stored with its session, so that it outlasts the window.

import { useCallback } from "react";
import { create } from "zustand";
import { call } from "../backend";
import { draftQueueOf } from "./drafts";

/** A key of the form `NAME SESSION` with one of these names is stored. All others are only kept in memory. */
const STORED_NAMES = [
  "answers",
  "queue",
  "comment",
  "commented",
  "pull_request",
  "handed_comments",
  "setup_command",
];

const useValues = create<Record<string, unknown>>(() => ({}));
const loads = new Map<string, Promise<void>>();
const sessionsToSave = new Set<string>();

// A value may name the element that gets the focus back. In the next window the body stands in for it.
const ELEMENT = { isElement: true };
const encode = (value: unknown) =>
  JSON.stringify(value, (_, part: unknown) => (part instanceof Element ? ELEMENT : part));
const decode = (json: string): unknown =>
  JSON.parse(json, (_, part: unknown) =>
    part instanceof Object && "isElement" in part ? document.body : part,
  );

/** Reads a session's stored values once. What the user has entered meanwhile takes precedence. */
export function loadRetainedState(session: string) {
  const loading =
    loads.get(session) ??
    draftQueueOf(session).next(async () => {
      const stored = Object.entries(await call("unsent_input", { session }));
      const values = Object.fromEntries(stored.map(([name, json]) => [`${name} ${session}`, decode(json)]));
      useValues.setState((entered) => ({ ...values, ...entered }), true);
    });
  loads.set(session, loading);
  return loading;
}

function save(session: string) {
  if (sessionsToSave.has(session)) return;
  sessionsToSave.add(session);
  void loadRetainedState(session);
  void draftQueueOf(session).next(async () => {
    sessionsToSave.delete(session);
    const fields = STORED_NAMES.flatMap((name) => {
      const value = retainedState(`${name} ${session}`);
      return value === undefined ? [] : [[name, encode(value)] as const];
    });
    await call("set_unsent_input", { session, fields: Object.fromEntries(fields) });
  });
}

export const retainedState = <Value>(key: string) => useValues.getState()[key] as Value | undefined;

/** The value `undefined` removes the key. */
export function retainState(key: string, value: unknown) {
  const others = Object.entries(useValues.getState()).filter(([other]) => other !== key);
  useValues.setState(Object.fromEntries(value === undefined ? others : [...others, [key, value]]), true);
  const [name = "", session] = key.split(" ");
  if (session && STORED_NAMES.includes(name)) save(session);
}

/** Works like `useState`, but the value belongs to the key and not to the component. */
export function useRetainedState<Value>(key: string) {
  const value = useValues((values) => values[key]) as Value | undefined;
  return [value, useCallback((value: Value | undefined) => retainState(key, value), [key])] as const;
}
