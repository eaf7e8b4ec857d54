// Sessions that work in the sandbox, and a server on loopback for their commands.

import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { bash, HostedSession, say, until } from "./index.js";

/** A made-up host on loopback. The sandbox keeps 127.0.0.1 for a command's own servers. */
export const HOST = "127.0.0.2";

export async function serve(answer) {
  const server = createServer((request, response) => {
    const body = answer(request.url);
    response.writeHead(body === undefined ? 404 : 200, { "content-type": "text/html" }).end(body);
  }).listen(0, HOST);
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://${HOST}:${server.address().port}`;
}

export async function openInSandbox(world, client) {
  const session = await HostedSession.open(world, client);
  await session.tell("set_mode", { mode: "sandbox" });
  return session;
}

let turns = 0;

/** Sends a message whose turn makes these calls. A string is a command. Returns a wait for the turn's cards. */
export async function begin(world, session, calls) {
  const name = `turn ${++turns}.`;
  const replies = calls.map((step) => (typeof step === "string" ? bash(step) : step));
  await world.api.script(name, [...replies, say(`Ended ${name}`)]);
  const before = (await session.cards()).length;
  await session.send(name);
  return async () => {
    await session.finished(`Ended ${name}`);
    return (await session.cards()).slice(before);
  };
}

export const turn = async (world, session, calls) => (await begin(world, session, calls))();

export const ALLOW = { kind: "allow", always: false };
export const ALWAYS = { kind: "allow", always: true };
export const DENY = { kind: "deny", reason: "" };

/** Answers the next approval, and returns what it was about. */
export async function approve(session, answer) {
  const { about } = await session.ask("approval");
  await session.answer("approval", answer);
  return about;
}

/** Waits for a problem in the transcript, and returns its words. */
export async function problemOf(session) {
  return until(async () => {
    const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
    return entries.find(({ body }) => body.kind === "problem")?.body.message.en;
  }, "a problem");
}
