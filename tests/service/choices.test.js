// What a session shows and uses just after the user or a script has changed it.

import { expect, test } from "vitest";
import { bash, CLAUDE_VERSIONS, HostedSession, makeWorld, say } from "../support/index.js";

test.for(CLAUDE_VERSIONS)(
  "a message that follows a choice of model or effort at once uses it (%s)",
  async (claude) => {
    const world = await makeWorld({ claude });
    const session = await HostedSession.open(world);
    const choices = [
      ["opus", "high"],
      ["sonnet", "low"],
      ["opus", "medium"],
      ["claude-sonnet-4-6", "high"],
      ["claude-opus-4-6", "low"],
      ["sonnet", "medium"],
    ];
    for (const [turn, [model, effort]] of choices.entries()) {
      const marker = `turn ${turn}`;
      await world.api.script(marker, [say(`Ended ${turn}.`)]);
      await session.tell("set_effort", { effort });
      await session.tell("set_model", { model });
      await session.send(marker);
      await session.finished(`Ended ${turn}.`);
      const [{ body }] = await world.api.requests({ kind: "model", marker });
      expect([body.model, body.output_config.effort]).toEqual([expect.stringContaining(model), effort]);
    }
  },
);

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
