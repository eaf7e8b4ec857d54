// Claude Code's own gateway in front of a world's scripted API, and a user who signs in to it.

import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { expect, onTestFinished } from "vitest";
import { CLAUDE_VERSIONS, pinnedClaude } from "../support/index.js";
import { reservePort } from "../support/ports.js";
import { startIdentityProvider } from "./identity.js";
import { startPostgres } from "./postgres.js";

const NEWEST = pinnedClaude(CLAUDE_VERSIONS.at(-1));
const ADMIN_KEY = "made-up-admin-key-of-at-least-32-characters";

export async function setDailyBudget(gateway, cents) {
  const reply = await fetch(`http://${gateway}/v1/organizations/spend_limits`, {
    method: "POST",
    headers: { "x-api-key": ADMIN_KEY, "content-type": "application/json" },
    body: JSON.stringify({ scope: { type: "organization" }, amount: String(cents), period: "daily" }),
  });
  expect(reply.ok, await reply.text()).toBe(true);
}

/** `policy`: the managed settings that it serves. Gives its `host:port`. */
export async function signInToOwnGateway(world, policy) {
  const url = await startGateway(world, policy);
  const settings = { forceLoginMethod: "gateway", forceLoginGatewayUrl: url };
  world.write(join(world.home, ".claude/settings.json"), JSON.stringify(settings));
  await signIn(world, url);
  return new URL(url).host;
}

async function startGateway(world, policy) {
  const [postgres, { server, issuer }] = await Promise.all([startPostgres(world), startIdentityProvider()]);
  onTestFinished(() => void server.close());
  const port = await reservePort();
  const url = `http://127.0.0.1:${port}`;
  const config = {
    listen: { host: "127.0.0.1", port, public_url: url },
    oidc: { issuer, client_id: "gateway", client_secret: "made-up", allowed_email_domains: ["example.com"] },
    session: { jwt_secret: "made-up-and-at-least-32-characters-long", ttl_hours: 1 },
    store: { postgres_url: postgres },
    upstreams: [{ provider: "anthropic", base_url: world.api.url, auth: { api_key: "upstream-key" } }],
    admin: { write_keys: [{ id: "admin", key: ADMIN_KEY }] },
    managed: policy && { policies: [{ match: {}, cli: policy }] },
  };
  const file = world.write(join(world.root, "gateway.yaml"), JSON.stringify(config));
  const gateway = world.daemon(NEWEST, ["gateway", "--config", file], {
    HOME: world.mkdir("gateway"),
    CLAUDE_GATEWAY_ALLOW_LOOPBACK: "1",
    ANTHROPIC_API_KEY: undefined,
    ANTHROPIC_BASE_URL: undefined,
  });
  const isReady = async () => (await fetch(`${url}/readyz`).catch(() => undefined))?.ok;
  await gateway.until(isReady, "its start");
  return url;
}

/** Only Claude Code's terminal UI can sign in, so `script` gives it a terminal. */
async function signIn(world, url) {
  const terminal = world.spawn("script", ["-qfec", 'stty cols 200 rows 50; exec "$CLAUDE"', "/dev/null"], {
    env: {
      CLAUDE: NEWEST,
      TERM: "xterm",
      BROWSER: "true",
      ANTHROPIC_API_KEY: undefined,
      ANTHROPIC_BASE_URL: undefined,
    },
  });
  // It moves the cursor instead of printing spaces.
  const screen = () => stripVTControlCharacters(terminal.stdout).replace(/\s/g, "");
  const shows = (pattern) => terminal.until(() => pattern.exec(screen()), String(pattern));
  // A key that comes before a screen listens is lost.
  async function press(key, next) {
    terminal.stdout = "";
    let pressed = 0;
    return terminal.until(() => {
      const found = next.exec(screen());
      if (!found && Date.now() - pressed > 3000) {
        terminal.child.stdin.write(key);
        pressed = Date.now();
      }
      return found;
    }, String(next));
  }

  await shows(/Darkmode/);
  await press("\r", /entertoconnect/);
  await press("\r", /Yes,trustthisgateway/);
  await press("\x1b[A", /❯/);
  const [code] = await press("\r", /[A-Z0-9]{4}-[A-Z0-9]{4}/);
  const jar = join(world.root, "cookies");
  const browser = ["-fsSL", "-c", jar, "-b", jar, "-H", `Origin: ${url}`, "-d", `user_code=${code}`];
  expect((await world.exec("curl", [...browser, `${url}/device`])).stdout).toContain("signed in");
  await shows(/ConnectedtoCloudgateway/);
  await terminal.kill("SIGTERM");
}
