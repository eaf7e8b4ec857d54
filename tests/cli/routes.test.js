// Holdpoint's own requests reach what a session reaches, and a profile's host gets nothing meant for another.

import { join } from "node:path";
import { expect, test } from "vitest";
import { checkerOfASession, doctor, startNginx } from "../support/gateways.js";
import { bash, makeWorld } from "../support/index.js";

const userSettings = (world, settings) =>
  world.write(join(world.home, ".claude/settings.json"), JSON.stringify(settings));

test.for([
  ["its address", "127.0.0.1", "-subj /CN=gateway -addext subjectAltName=IP:127.0.0.1", "eligible"],
  ["only a common name", "localhost", "-subj /CN=localhost", "eligible"],
  ["another name", "localhost", "-subj /CN=localhost -addext subjectAltName=DNS:other", "unreachable"],
  ["an end in the past", "localhost", "-subj /CN=localhost", "unreachable", "2020-01-01"],
])(
  "a self-signed certificate with %s fares as in a session",
  async ([, host, names, finding, date = "now"]) => {
    const world = await makeWorld({ date: "now" });
    const issue = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out pem";
    const clock =
      date === "now" ? "" : `LD_PRELOAD='/usr/$LIB/faketime/libfaketime.so.1' FAKETIME='${date} 00:00:00'`;
    expect(await world.exec("sh", ["-c", `${clock} ${issue} ${names}`])).toMatchObject({
      code: 0,
      stdout: "",
    });
    const tls = `ssl_certificate ${world.folder}/pem; ssl_certificate_key ${world.folder}/key;`;
    const env = { ANTHROPIC_BASE_URL: (await startNginx(world, { tls })).replace("127.0.0.1", host) };
    expect((await doctor(world, env)).finding).toBe("unreachable");

    Object.assign(env, { NODE_EXTRA_CA_CERTS: join(world.folder, "pem"), CLAUDE_CODE_MAX_RETRIES: "0" });
    expect((await doctor(world, env)).finding).toBe(finding);
    expect((await world.exec(world.claude, ["-p", "hello"], { env })).code).toBe(
      finding === "eligible" ? 0 : 1,
    );
  },
);

test("the header command's headers go with a session, the doctor and the classifier, and stay secret", async () => {
  const world = await makeWorld({ config: { fallbackClassifier: "built-in" } });
  const locations = { "/": 'if ($http_x_pass != "open-sesame") { return 403 "No pass: $http_x_pass"; }' };
  const env = {
    ANTHROPIC_BASE_URL: await startNginx(world, { locations }),
    ANTHROPIC_CUSTOM_HEADERS: "x-pass: old",
  };
  const prints = (value) => ({ customHeadersHelper: `echo '{"X-Pass": "${value}"}'` });
  userSettings(world, prints("open-sesame"));
  world.write(".claude/settings.json", JSON.stringify(prints("of-the-folder")));
  await world.cli(["-p", "--init-only", "--trust"]);
  expect(await checkerOfASession(world, env)).toBe("server");
  const report = await doctor(world, env);
  expect([report.finding, report.curl[0]]).toEqual(["eligible", expect.stringContaining("HEADER_X_PASS")]);
  await world.cli(["-p", "one action"], { env: { ...env, CLAUDE_CODE_AUTO_MODE_SERVER: "0" } });
  expect([world.runs(), (await world.api.requests({ kind: "built_in" })).length]).toEqual([2, 1]);

  userSettings(world, prints("wrong-sesame"));
  const refused = await doctor(world, env);
  expect(refused.evidence[0].quotes[0]).toBe("No pass: [hidden]");
  expect(JSON.stringify([report, refused])).not.toContain("sesame");
  userSettings(world, { customHeadersHelper: "exit 3" });
  expect((await doctor(world, env)).notes.join()).toContain("(customHeadersHelper) failed (exit status: 3)");
});

test("a profile's host gets nothing of the user's header command", async () => {
  const world = await makeWorld();
  const other = await world.startApi("healthy");
  world.writeConfig({ profiles: { b: { baseUrl: other.url, apiKey: "of-b" } } });
  userSettings(world, { customHeadersHelper: `echo '{"x-pass": "mine"}'` });
  const passes = async (api) => new Set((await api.requests()).map(({ headers }) => headers["x-pass"]));
  await world.cli(["-p", "hello"]);
  await world.cli(["-p", "hello", "--profile", "b"]);
  await doctor(world, {}, ["--profile", "b"]);
  expect([await passes(world.api), await passes(other)]).toEqual([new Set(["mine"]), new Set([undefined])]);
});

test("the doctor and the classifier ask for the model that a session asks for", async () => {
  const world = await makeWorld({ config: { fallbackClassifier: "built-in" } });
  await world.api.script("count", [bash("sh -c 'echo ran >> runs.txt'")]);
  const models = async () => new Set((await world.api.requests()).map(({ body }) => body.model));
  userSettings(world, {
    modelOverrides: { "claude-opus-5-6": "team-large", "claude-sonnet-5-6": "team-small" },
  });
  expect(await doctor(world)).toMatchObject({ finding: "eligible", model: "team-large" });
  await world.cli(["-p", "count"]);
  expect(await models()).toEqual(new Set(["team-large"]));

  const chosen = ["-p", "count", "--model", "claude-sonnet-5-6"];
  await world.cli(chosen, { env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } });
  expect((await world.api.requests({ kind: "built_in" }))[0].body.model).toBe("team-small");
  await world.cli(chosen);
  expect(await doctor(world)).toMatchObject({ finding: "eligible", model: "team-small" });
  expect(await models()).toEqual(new Set(["team-large", "team-small"]));
});

test.for([
  ["ANTHROPIC_AWS", "ANTHROPIC_AWS_BASE_URL"],
  ["ANTHROPIC_GOOGLE_CLOUD", "ANTHROPIC_GOOGLE_CLOUD_BASE_URL"],
  ["MANTLE", "ANTHROPIC_BEDROCK_MANTLE_BASE_URL"],
])("with CLAUDE_CODE_USE_%s, %s names the gateway", async ([platform, variable]) => {
  const world = await makeWorld();
  const other = await world.startApi("healthy");
  const env = {
    [`CLAUDE_CODE_USE_${platform}`]: "1",
    [`CLAUDE_CODE_SKIP_${platform}_AUTH`]: "1",
    [variable]: other.url,
    ANTHROPIC_AWS_WORKSPACE_ID: "made-up",
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
    METADATA_SERVER_DETECTION: "none",
  };
  expect(await world.cli(["-p", "hello"], { env })).toMatchObject({ code: 0 });
  expect(await world.api.requests()).toEqual([]);
  expect(JSON.parse((await world.cli(["usage", "--json"])).stdout).gateways).toMatchObject([
    { gateway: other.gateway },
  ]);
  expect((await doctor(world, env)).gateway).toBe(other.gateway);
});
