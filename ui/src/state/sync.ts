// Keeps the page's copy of the sessions equal to the service's.

import { asProblem, call, type Event, onEvent, type Problem, subscribe } from "../backend";
import { prepareLanguage } from "../i18n";
import { firstPaint } from "../kit";
import { followAdminPolicy } from "./adminPolicy";
import { closePane, useApp } from "./app";
import { followAppearance } from "./appearance";
import { useConnection } from "./connection";
import { setOpeningFromShell, showRequestedSession } from "./openSession";
import { restoreQueueHold } from "./queueEdit";
import { readingPositions } from "./readingPositions";
import { restorePair, storedPair } from "./storedPair";

function without<Value>(map: ReadonlyMap<string, Value>, key: string) {
  const rest = new Map(map);
  rest.delete(key);
  return rest;
}

function report(problem: Problem) {
  useApp.setState(({ problems }) => ({
    problems: [...problems.filter((known) => known.code !== problem.code), problem],
  }));
}

let snapshotProblems: Problem[] = [];

/** A snapshot's problems are shown until a later snapshot lacks them. A dismissed one returns only if it changes. */
function follow(problems: Problem[]) {
  const mended = snapshotProblems.filter(({ code }) => !problems.some((problem) => problem.code === code));
  useApp.setState((app) => ({
    problems: app.problems.filter(({ code }) => !mended.some((problem) => problem.code === code)),
  }));
  problems
    .filter(({ message }) => !snapshotProblems.some((known) => known.message.en === message.en))
    .forEach(report);
  snapshotProblems = problems;
}

function apply(event: Event) {
  const app = useApp.getState();
  switch (event.kind) {
    case "session":
      return useApp.setState({ sessions: new Map(app.sessions).set(event.session.id, event.session) });
    case "live":
      return useApp.setState({ live: new Map(app.live).set(event.live.session, event.live) });
    case "removed":
      if (app.pair?.includes(event.session)) closePane(event.session);
      return useApp.setState({
        sessions: without(app.sessions, event.session),
        live: without(app.live, event.session),
        ...(useApp.getState().selected === event.session && { selected: null }),
      });
    case "problem":
      return report(event.problem);
    case "entry":
      // After the user's own message they want to see the reply, not where they were reading.
      if (event.entry.body.kind === "user") readingPositions.delete(event.session);
  }
}

/** Events that arrive while the snapshot is on its way may be newer than it, so they are applied again. */
async function load(name: "first_screen" | "snapshot") {
  const meanwhile: Event[] = [];
  const stop = onEvent((event) => meanwhile.push(event));
  try {
    const { sessions, live, problems } = await call(name, {});
    useApp.setState({
      sessions: new Map(sessions.map((session) => [session.id, session])),
      live: new Map(live.map((live) => [live.session, live])),
      ...(name === "first_screen" && {
        selected: useApp.getState().selected ?? sessions[0]?.id ?? null,
      }),
    });
    follow(problems);
    meanwhile.forEach(apply);
  } catch (error) {
    report(asProblem(error));
  }
  stop();
}

let loading = Promise.resolve();
let loadIsDue = false;

/** Loads one snapshot at a time, however often other programs change sessions. */
function reload() {
  if (loadIsDue) return loading;
  loadIsDue = true;
  loading = loading.then(() => {
    loadIsDue = false;
    return load("snapshot");
  });
  return loading;
}

function restoreQueueHolds() {
  // A session that has ended meanwhile holds nothing back.
  for (const session of useApp.getState().live.keys()) restoreQueueHold(session).catch(() => undefined);
}

export async function connect() {
  let wasAskedForSession = false;
  onEvent((event) => {
    wasAskedForSession ||= event.kind === "show";
    if (event.kind === "sessions_changed" || event.kind === "settings_changed") void reload();
    else if (event.kind === "link") useConnection.setState(event.link);
    else if (event.kind === "opening") setOpeningFromShell(event.pending);
    else if (event.kind === "show") showRequestedSession(event.session);
    else if (event.kind === "reconnected") void reload().then(restoreQueueHolds);
    else apply(event);
  });
  // The language is most often the web view's, so its catalogue is loaded while the first calls are on their way.
  prepareLanguage(navigator.language);
  const subscribed = subscribe();
  loading = load("first_screen");
  await Promise.all([subscribed, loading, followAppearance(), followAdminPolicy()]);
  // The other sessions can wait for the first frame, unless that is to show one of them or the start page.
  const pair = storedPair();
  const { sessions, selected } = useApp.getState();
  if (selected && sessions.has(selected) && pair.length === 0) {
    useApp.setState({ ready: true });
    await firstPaint;
  }
  await reload();
  restorePair(wasAskedForSession ? [] : pair);
  useApp.setState({ ready: true, listed: true });
  restoreQueueHolds();
}
