// What a session shows once a script that drove it has ended.

import { expect, test } from "vitest";
import { bash, Client, HostedSession, makeWorld, say, until } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { StreamHost } from "../support/stream-host.js";

test.for(["its own", "the window's"])(
  "after a script's billed run in %s session, the status says that the next action is held",
  async (whose) => {
    const world = await makeWorld({ fault: "drops_field" });
    await world.api.script("greet", [say("Hello.")]);
    await world.api.script("count", [bash("sh -c 'echo ran >> runs.txt'"), say("Counted.")]);
    const session = await HostedSession.open(world);
    if (whose === "the window's") await session.send("greet").then(() => session.finished("Hello."));

    const resume = whose === "the window's" ? ["--resume", session.id] : [];
    expect(await world.cli(["-p", "count", ...resume])).toMatchObject({ stdout: "Counted.\n" });

    const { sessions } = await session.client.call("snapshot");
    session.id = sessions.find(({ conversation }) => conversation).id;
    expect((await session.record()).server.next).toBe("will_hold");
    await session.send("count");
    await session.ask("notice");
    expect(world.runs()).toBe(1);
  },
);

test.for([
  ["in its reply", "a session that the window has used"],
  ["in its reply", "a session that the window has only listed"],
  ["in a command", "a session that the window has used"],
  ["between turns", "a session that the window has used"],
])("a script that is killed %s leaves %s at rest, with its next action held", async ([when, which]) => {
  const world = await makeWorld({ fault: "drops_field" });
  const last = {
    "in its reply": [say("Late.", { pause: "never" })],
    "in a command": [bash("touch began; sleep 600")],
  };
  await world.api.script("greet", [say("Hello.")]);
  await world.api.script("count", [
    bash("sh -c 'echo ran >> runs.txt'"),
    ...(last[when] ?? [say("Counted.")]),
  ]);
  const session = await HostedSession.open(world);
  if (which.endsWith("used")) await session.send("greet").then(() => session.finished("Hello."));
  else session.id = JSON.parse((await world.cli(["-p", "greet", "--output-format=json"])).stdout).session_id;
  const script = new StreamHost(world, holdpoint(), ["--resume", session.id, "--permission-mode=auto"]);
  script.say("count");
  if (when === "between turns") await script.idle();
  else await until(() => (when === "in a command" ? world.exists("began") : world.runs() === 1));
  await until(async () => (await session.record()).server.next === "billed");

  await script.program.kill("SIGKILL");

  await until(async () => (await session.record()).server.next === "will_hold");
  expect((await session.call("summary")).state).toBe(when === "between turns" ? "idle" : "interrupted");
  expect((await session.cards()).filter(({ state }) => state.is === "running")).toEqual([]);
});

test("the service goes on following the config when it is edited during a script's run", async () => {
  const world = await makeWorld({ fault: "drops_field" });
  await world.api.script("count", [bash("touch began; sleep 600")]);
  let changes = 0;
  const client = new Client(world, { onEvent: ({ kind }) => (changes += kind === "settings_changed") });
  await client.call("snapshot");
  world.startCli(["-p", "count"]).child.stdin.end();
  await until(() => world.exists("began"));

  for (const theme of ["dark", "light"]) {
    const before = changes;
    world.writeConfig({ theme });
    await until(() => changes > before);
  }
});
