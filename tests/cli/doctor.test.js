import { join } from "node:path";
import { expect, test } from "vitest";
import { checkerOfASession, doctor, startCompressingGateway, startNginx } from "../support/gateways.js";
import { API_KEY, makeWorld } from "../support/index.js";

test("it announces its requests, prints a report for the admin, and needs no trusted folder", async () => {
  const world = await makeWorld({ fault: "drops_results", trusted: false });
  const { code, stdout, stderr } = await world.cli(["doctor"]);
  expect(code).toBe(1);
  expect(stderr).toBe(`Sending at most 4 small billed requests to ${world.api.gateway}.\n`);
  expect(stdout).toMatch(/^# The gateway drops the verdicts from replies\n\n- Finding: `results_dropped`/);
  expect(stdout.match(/^## .*/gm)).toEqual([
    "## Evidence",
    "## Fix",
    "## Sessions and cost",
    "## Reproduce it",
  ]);
  expect(stdout).not.toContain(API_KEY);
  expect(world.processes()).toEqual([]);
});

test("the JSON report has the documented keys, and an unknown profile is an error", async () => {
  const world = await makeWorld();
  expect(await doctor(world)).toEqual({
    finding: "eligible",
    summary: "Server checks work on this route",
    brokenHop: null,
    gateway: world.api.gateway,
    products: [],
    model: expect.stringMatching(/^claude-/),
    claudeVersion: "2.1.358",
    checkedAt: expect.any(String),
    evidence: [
      { probe: "well_formed", title: expect.any(String), status: 200, seen: expect.any(String), quotes: [] },
      expect.objectContaining({ probe: "malformed", status: 400 }),
    ],
    notes: [],
    fixes: [],
    curl: [expect.stringMatching(/^curl /), expect.stringContaining('"safeguards":"malformed"')],
    sessions: { enabled: 0, fellBack: 0, noVerdicts: 0 },
    cost: expect.any(String),
  });
  const { code, stderr } = await world.cli(["doctor", "--profile", "nope"]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("no profile named “nope”")]);
});

test("--restore takes back what was set up for the broken gateway", async () => {
  const world = await makeWorld({ config: { env: { CLAUDE_CODE_AUTO_MODE_SERVER: "0" } } });
  world.writeConfig({ acknowledgements: { [world.api.gateway]: new Date().toISOString() } });
  const before = world.config();
  expect((await world.cli(["doctor"])).stderr).toContain("Run this again with --restore");
  expect(world.config()).toEqual(before);
  await doctor(world, {}, ["--restore"]);
  expect(world.config()).toEqual({ ...before, env: {}, acknowledgements: {} });
});

test.each([
  ["a plain proxy_pass", "", "eligible", "server"],
  ["no beta header", 'proxy_set_header anthropic-beta "";', "beta_dropped", "fallback"],
  [
    "a filter on replies",
    "sub_filter_types *; sub_filter safeguard_results x;",
    "results_dropped",
    "fallback",
  ],
])("behind nginx with %s, the finding matches a real session", async (_, lines, finding, checker) => {
  const world = await makeWorld();
  const env = { ANTHROPIC_BASE_URL: await startNginx(world, { locations: { "/": lines } }) };
  expect(await checkerOfASession(world, env)).toBe(checker);
  const report = await doctor(world, env);
  expect(report).toMatchObject({
    finding,
    products: [{ name: "nginx", version: expect.stringMatching(/^1\./) }],
  });
  expect(report.cost).toContain(checker === "server" ? "no billed checks" : "1 billed check");
});

test.each(["gzip", "deflate", "br", "zstd"])(
  "a reply that is compressed with %s is read",
  async (encoding) => {
    const world = await makeWorld();
    const env = { ANTHROPIC_BASE_URL: await startCompressingGateway(world, encoding) };
    expect(await checkerOfASession(world, env)).toBe("server");
    expect(await doctor(world, env)).toMatchObject({ finding: "eligible", notes: [] });
  },
);

test("a private authority and a client certificate are taken from the session's settings", async () => {
  const world = await makeWorld({ date: "now" });
  const cwd = world.mkdir("certificates");
  const [authority, server, client] = ["authority", "server", "client"].map((name) => join(cwd, name));
  const issue = async (path, more = "") => {
    const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${path}.key -out ${path}.pem`;
    const subject = `-subj /CN=${path.split("/").at(-1)} ${more}`.trim();
    expect(await world.exec("openssl", `${options} ${subject}`.split(" "))).toMatchObject({ code: 0 });
  };
  const signed = `-CA ${authority}.pem -CAkey ${authority}.key -addext basicConstraints=CA:FALSE`;
  await issue(authority);
  await issue(server, `${signed} -addext subjectAltName=IP:127.0.0.1`);
  await issue(client, signed);
  const tls = `ssl_certificate ${server}.pem; ssl_certificate_key ${server}.key;
               ssl_client_certificate ${authority}.pem; ssl_verify_client on;`;
  const env = { ANTHROPIC_BASE_URL: await startNginx(world, { tls }) };

  const untrusted = await doctor(world, env);
  expect(untrusted.finding).toBe("unreachable");
  expect(untrusted.evidence[0].seen).toMatch(/certificate .* is not trusted.*NODE_EXTRA_CA_CERTS/);
  env.NODE_EXTRA_CA_CERTS = `${authority}.pem`;
  expect((await doctor(world, env)).evidence[0].quotes[0]).toContain("No required SSL certificate");
  Object.assign(env, { CLAUDE_CODE_CLIENT_CERT: `${client}.pem`, CLAUDE_CODE_CLIENT_KEY: `${client}.key` });
  expect((await doctor(world, env)).finding).toBe("eligible");

  const encrypt = `pkey -in ${client}.key -aes256 -passout pass:made-up -out ${client}.encrypted`;
  expect(await world.exec("openssl", encrypt.split(" "))).toMatchObject({ code: 0 });
  Object.assign(env, {
    CLAUDE_CODE_CLIENT_KEY: `${client}.encrypted`,
    CLAUDE_CODE_CLIENT_KEY_PASSPHRASE: "made-up",
  });
  expect(await checkerOfASession(world, env)).toBe("server");
  const report = await doctor(world, env);
  expect(report.finding).toBe("eligible");
  expect((await world.exec("sh", ["-c", report.curl[0]], { env })).stdout).toContain("safeguard_results");
});
