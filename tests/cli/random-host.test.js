// One random host plays against plain Claude Code and against Holdpoint, and must see the same.
// Each move waits for a signal, so a seed fixes the whole run. HOLDPOINT_SEEDS=FIRST-LAST chooses the seeds.

import { expect, test } from "vitest";
import { CLAUDE_VERSIONS, say } from "../support/index.js";
import { holdpoint } from "../support/paths.js";
import { seeded, seeds } from "../support/seeds.js";
import { messageId, StreamHost } from "../support/stream-host.js";
import { checked, comparable, HELD, held, observed, worldWith } from "./runs.js";

const MOVES_IN_A_RUN = 6;
const callbacks = (id) => [{ hookCallbackIds: [id] }];
const DENY = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "No." };

class Player {
  /** What each of its processes printed, and how it ended. */
  runs = [];
  moves = [];
  #messages = 0;
  #denies = false;

  /** With `actsFirst`, each process begins with an action, so that a restart for billed checks is over early. */
  constructor(world, program, seed, actsFirst) {
    Object.assign(this, { world, program, random: seeded(seed), actsFirst });
    this.args = [
      ...(actsFirst || this.random.chance(0.7) ? ["--permission-mode=auto"] : []),
      ...(this.random.chance(0.5) ? ["--replay-user-messages"] : []),
      "--permission-prompt-tool=stdio",
    ];
    this.hooks = this.random.pick([
      undefined,
      { PreToolUse: callbacks("before"), UserPromptSubmit: callbacks("prompt") },
      { PreToolUse: callbacks("before"), PostToolUse: callbacks("after"), Stop: callbacks("stop") },
    ]);
  }

  async play() {
    await this.start([]);
    await this.move("talk");
    for (let count = 0; count < MOVES_IN_A_RUN; count++)
      await this.move(this.random.pick(Object.keys(MOVES)));
    await this.move(this.random.pick(Object.keys(ENDINGS)));
  }

  move(name) {
    this.moves.push(name);
    return { ...MOVES, ...ENDINGS }[name](this, this.host);
  }

  async start(args) {
    const answer = ({ subtype, callback_id, input }) => {
      if (subtype === "can_use_tool") return { behavior: "allow", updatedInput: input };
      return callback_id === "before" && this.#denies ? { hookSpecificOutput: DENY } : {};
    };
    this.host = new StreamHost(this.world, this.program, [...this.args, ...args], { answer });
    await this.host.request({ subtype: "initialize", hooks: this.hooks });
    if (this.actsFirst) await this.turn("count");
  }

  /** Returns the id, if the message got one. */
  say(text, isNamed = this.random.chance(0.7)) {
    const id = isNamed ? messageId(++this.#messages) : undefined;
    this.host.say(text, id);
    return id;
  }

  async turn(text, { denies = false } = {}) {
    this.#denies = denies;
    this.say(text);
    await this.host.idle();
    this.#denies = false;
  }

  hold() {
    this.say("hold");
    return held(this.world);
  }

  async queue() {
    const id = this.say("One more thing", true);
    await this.host.queued(id);
    return id;
  }

  go() {
    this.world.write("go", "");
  }

  /** Notes how the process ends, and what it has printed by then. */
  async ended(host, messages = host.messages) {
    const { code, signal, stderr } = await host.program.result;
    this.runs.push({ code, signal, stderr, messages });
  }
}

const MOVES = {
  talk: (player) => player.turn("hello"),
  act: (player) => player.turn("count"),
  deny: (player) => player.turn("count", { denies: true }),
  async steer(player, host) {
    await player.hold();
    await player.queue();
    player.go();
    await host.idle();
  },
  async cancel(player, host) {
    await player.hold();
    await host.request({ subtype: "cancel_async_message", message_uuid: await player.queue() });
    player.go();
    await host.idle();
  },
  async interrupt(player, host) {
    await player.hold();
    if (player.random.chance(0.7)) await player.queue();
    await host.request({ subtype: "interrupt", cancel_queued: player.random.chance(0.5) });
    await host.idle();
  },
  async repeatId(player, host) {
    const id = player.say("hello", true);
    await host.idle();
    host.say("hello", id);
    await host.idle();
  },
  async badIds(_, host) {
    host.respond("never asked", {});
    host.write({ type: "control_cancel_request", request_id: "never asked" });
    await host.request({ subtype: "cancel_async_message", message_uuid: "none" });
    await host.request({ subtype: "no_such_request" }, 7);
    await host.request({ subtype: "interrupt" });
  },
  async set(player, host) {
    const requests = [
      { subtype: "set_model", model: "sonnet" },
      { subtype: "set_max_thinking_tokens", max_thinking_tokens: 2048 },
      { subtype: "mcp_status" },
      { subtype: "set_permission_mode", mode: "nonsense" },
    ];
    await host.request(player.random.pick(requests));
  },
  /** The next run starts as soon as the last one's result is out. */
  async resume(player, host) {
    player.say("hello");
    const { session_id } = await host.result();
    host.program.child.stdin.end();
    await Promise.all([player.ended(host), player.start(["--resume", session_id])]);
  },
};

const signal = (name) =>
  async function (player, host) {
    await player.hold();
    await host.request({ subtype: "mcp_status" });
    // What a process prints while it dies is a matter of luck.
    const printed = [...host.messages];
    host.program.child.kill(name);
    await player.ended(host, printed);
  };

const ENDINGS = {
  closeInput(player, host) {
    host.program.child.stdin.end();
    return player.ended(host);
  },
  async closeInputInTurn(player, host) {
    await player.hold();
    await player.queue();
    host.program.child.stdin.end();
    player.go();
    // A hook that can no longer be answered fails with a stack trace of Claude Code's.
    await host.program.result;
    host.program.result = host.program.result.then((ended) => ({ ...ended, stderr: "" }));
    await player.ended(
      host,
      host.messages.filter(({ type }) => type === "result"),
    );
  },
  async closeOutput(player, host) {
    await player.hold();
    await host.request({ subtype: "mcp_status" });
    host.program.child.stdout.destroy();
    await host.program.kill("SIGTERM");
    await player.ended(host);
  },
  async endSession(player, host) {
    await host.request({ subtype: "end_session" });
    await player.ended(host);
  },
  badRole(player, host) {
    host.write({ type: "user", message: { role: "nobody", content: "hello" } });
    return player.ended(host);
  },
  terminate: signal("SIGTERM"),
  hangUp: signal("SIGHUP"),
};

/** The messages with all that varies left out. The ids that the host gave stay. */
function steady(messages) {
  const text = messages.map((message) => JSON.stringify(message)).join("\n");
  return comparable(text.replaceAll(/00000000-0000-4000-8000-0*/g, "message "));
}

/** What a restart leaves as it was. Its notices, its costs and the cache's figures are its own. */
function outline(messages) {
  return steady(messages)
    .filter(({ subtype }) => subtype !== "informational")
    .map(({ type, subtype, state, command_uuid, result, request, response, user_message_uuids }) =>
      [type, subtype, state, command_uuid, result, request?.callback_id, response?.subtype]
        .concat(type === "result" ? user_message_uuids : [])
        .filter(Boolean)
        .join(" "),
    );
}

const cases = seeds("1-3").map((seed) => ({
  seed,
  claude: CLAUDE_VERSIONS[seed % 2],
  fault: seed % 3 === 0 ? "drops_field" : "healthy",
}));

test.for(cases)(
  "seed $seed with Claude Code $claude behind a $fault gateway",
  async ({ seed, claude, fault }) => {
    const world = await worldWith({ claude }, [checked(), say("Counted.")]);
    await world.api.script("hello", [say("Hello.")]);
    await world.api.script("One more thing", [say("Noted.")]);
    await world.api.script("hold", [HELD, say("Held.")]);
    const isBroken = fault !== "healthy";
    const play = async (program) => {
      const [player, before] = [new Player(world, program, seed, isBroken), world.runs()];
      const { requests } = await observed(world, () => player.play());
      return {
        moves: player.moves,
        runs: player.runs.map((run) => ({ ...run, messages: (isBroken ? outline : steady)(run.messages) })),
        requests: isBroken ? requests.length : requests,
        actions: world.runs() - before,
      };
    };
    const plain = await play(world.claude);
    await world.api.set(fault);
    expect(await play(holdpoint()), plain.moves.join(", ")).toEqual(plain);
    expect((await world.api.billedChecks()) > 0).toBe(isBroken);
  },
);
