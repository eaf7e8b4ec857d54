// The choice of a model and an effort.

import { expect, test } from "vitest";
import { CLAUDE_VERSIONS, HostedSession, makeWorld, say } from "../support/index.js";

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
