// The commands that a user names in Claude Code's settings, with the real Claude Code as the judge.

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { API_KEY, call, CLAUDE_VERSIONS, Client, makeWorld, say, until } from "../support/index.js";

const writeSettings = (world, settings) =>
  world.write(join(world.home, ".claude/settings.json"), JSON.stringify(settings));

/** The path of each field in a JSON value, with the type of that field. */
const fieldsOf = (value, path = "") =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => fieldsOf(inner, `${path}.${key}`))
    : [`${path}: ${typeof value}`];

describe.each(CLAUDE_VERSIONS)("Claude Code %s", (claude) => {
  test("a status line gets the shell, variables and fields that it gets in the terminal", async () => {
    const world = await makeWorld({ claude });
    await world.exec("sh", ["-c", "git init -q && git remote add origin git@example.com:acme/shop.git"]);
    const shown =
      '"$0" "$CLAUDE_PROJECT_DIR" "$CLAUDECODE" "$CLAUDE_EFFORT" "${COLUMNS:+wide}" "${CLAUDE_CODE_SESSION_ID:+id}"';
    const command = `{ echo ${shown}; cat; } >"$DUMP.$$" && mv "$DUMP.$$" "$DUMP"`;
    writeSettings(world, { statusLine: { type: "command", command } });
    const onboarded = {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [API_KEY.slice(-20)] },
      projects: { [world.folder]: { hasTrustDialogAccepted: true } },
    };
    world.write(join(world.home, ".claude.json"), JSON.stringify(onboarded));

    const afterATurn = async (name, start) => {
      const write = call("Write", { file_path: join(world.folder, `${name}.txt`), content: "one\ntwo" });
      await world.api.script(name, [write, say("Written.")]);
      const DUMP = join(world.root, name);
      start({ env: { DUMP, TERM: "xterm", CLAUDE: world.claude } });
      return until(() => {
        const [variables, json] = world.exists(DUMP) ? world.read(DUMP).split("\n") : [];
        const input = json && JSON.parse(json);
        return input?.cost.total_lines_added && input.context_window.current_usage && { variables, input };
      });
    };
    const inTerminal = 'stty cols 120 rows 40; exec "$CLAUDE" plain';
    const plain = await afterATurn("plain", (options) =>
      world.spawn("script", ["-qfec", inTerminal, "/dev/null"], options),
    );
    const hosted = await afterATurn("hosted", (options) =>
      world.startCli(["sessions", "start", "hosted"], options),
    );

    expect(hosted.variables).toBe(plain.variables);
    const wanted = fieldsOf(plain.input).filter((field) => !field.startsWith(".prompt_"));
    expect(fieldsOf(hosted.input)).toEqual(expect.arrayContaining(wanted));
    const { cwd, model, workspace, version, effort, thinking, output_style, fast_mode, cost } = plain.input;
    expect(hosted.input).toMatchObject({
      cwd,
      model,
      workspace,
      version,
      effort,
      thinking,
      output_style,
      fast_mode,
    });
    expect(hosted.input.cost.total_lines_added).toBe(cost.total_lines_added);
    expect(hosted.input.context_window.context_window_size).toBe(
      plain.input.context_window.context_window_size,
    );
  });
});

// Claude Code 2.1.303 prints nothing while such a command holds up its start.
test("the code of a sign-in command is shown while the command waits", async () => {
  const world = await makeWorld();
  Object.assign(world.env, {
    CLAUDE_CODE_USE_BEDROCK: "1",
    ANTHROPIC_BEDROCK_BASE_URL: world.api.url,
    AWS_ENDPOINT_URL: world.api.url,
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
  });
  writeSettings(world, { awsAuthRefresh: "echo Enter the code WXYZ-1234; sleep 600" });
  const events = [];
  const client = new Client(world, { onEvent: (event) => events.push(event) });
  await client.call("snapshot");
  expect(await world.cli(["sessions", "start", "hello"])).toMatchObject({ code: 0 });
  await expect.poll(() => JSON.stringify(events)).toContain("Enter the code WXYZ-1234");
  expect(world.processes().map(({ command }) => command)).toContain("sleep 600");
});
