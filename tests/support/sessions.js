// Drives sessions in the service, from a client or from the shell.

import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { Client } from "./client.js";

/** `place` is a world, or anything else that has its `cli`. */
export async function sessions(place, ...args) {
  const { code, stdout, stderr } = await place.cli(["sessions", ...args]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  return stdout.trim();
}

export const show = async (place, id) => JSON.parse(await sessions(place, "show", id, "--json"));

export const reaches = (place, id, wanted) =>
  expect.poll(() => show(place, id), { interval: 300 }).toMatchObject(wanted);

/** A new client with a new session in the project folder. */
export async function openSession(world, options) {
  const client = new Client(world, options);
  const { id } = await client.call("new_session", { folder: world.folder, worktree: false });
  return { client, session: id };
}

export const send = (client, session, text, images = []) =>
  client.call("send_message", { session, message: { id: randomUUID(), text, images } });

/** The conversation that the model got last, as JSON. */
export async function lastRequest(world, filter) {
  return JSON.stringify((await world.api.requests({ kind: "model", ...filter })).at(-1).body.messages);
}
