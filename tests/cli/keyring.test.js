import { expect, test } from "vitest";
import { Client, makeWorld } from "../support/index.js";
import { Keyring } from "../support/keyring.js";

test("the service uses a keyring that starts after it, and one that has restarted", async () => {
  const world = await makeWorld();
  await world.bus();
  const client = new Client(world);
  const value = { kind: "new_secret", text: "made-up" };
  const save = (name) =>
    client.try("save_variables", { set: [{ name, value }], remove: [], keep: "keyring" });

  expect(await save("FIRST_TOKEN")).toMatchObject({ problem: { code: "keyring_absent" } });
  const first = await Keyring.start(world);
  expect(await save("FIRST_TOKEN")).not.toHaveProperty("problem");
  await first.stop();
  const second = await Keyring.start(world);
  expect(await save("SECOND_TOKEN")).not.toHaveProperty("problem");
  expect(await second.count()).toBe(2);
});
