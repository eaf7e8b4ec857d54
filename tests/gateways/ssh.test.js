// A window on another machine, through a real ssh, sshd and ssh-agent, with the ssh config of a real user.

import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bash, Client, makeWorld, say, until } from "../support/index.js";
import { reservePort } from "../support/ports.js";
import { HOST, Remote } from "../support/remote.js";

const LOST = { role: "alert", text: `The connection to ${HOST} is lost` };

/** Starts an agent that holds one key with this comment. Gives the variable that names it. */
async function startAgent(world, comment) {
  const env = { SSH_AUTH_SOCK: join(world.root, `${comment}.socket`) };
  const agent = world.daemon("ssh-agent", ["-D", "-a", env.SSH_AUTH_SOCK]);
  await agent.until(() => world.exists(env.SSH_AUTH_SOCK), "its socket");
  const key = join(world.root, comment);
  await world.exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-C", comment, "-f", key]);
  expect(await world.exec("ssh-add", [key], { env })).toMatchObject({ code: 0 });
  return env;
}

test("a running turn reaches the agent of whichever client is connected", async () => {
  const [local, far] = [await makeWorld(), await makeWorld()];
  const remote = await Remote.start(local, far, { sshConfig: "ForwardAgent yes" });
  Object.assign(local.env, await startAgent(local, "of-the-laptop"));
  const listKeys = "while [ ! -e done ]; do ssh-add -l >new 2>&1; mv new keys; sleep 0.1; done";
  await far.api.script("keys", [bash(`sh -c '${listKeys}'`), say("Listed.")]);
  const expectKeys = (words) => expect.poll(() => far.exists("keys") && far.read("keys")).toContain(words);

  const app = await remote.open();
  await app.send("Watch the keys");
  await until(() => far.exists("keys"));
  await expectKeys("of-the-laptop");
  remote.cut();
  await app.find(LOST);
  await expectKeys("Error connecting to agent");
  remote.mend();
  await expectKeys("of-the-laptop");

  const env = await startAgent(local, "of-the-desktop");
  const second = new Client({
    startCli: (args) => local.spawn("ssh", [HOST, "holdpoint", ...args], { env }),
  });
  await until(async () => (await second.call("snapshot")) && far.read("keys").includes("of-the-desktop"));
  await second.end("SIGKILL");
  await expectKeys("of-the-laptop");
  far.write("done", "");
  await app.find("Listed.");
});

test("the connection is no master, takes no port and runs its command, whatever the ssh config says", async () => {
  const [local, far] = [await makeWorld(), await makeWorld()];
  const [forwarded, socks] = [await reservePort(), await reservePort()];
  const [control, marker] = [join(local.root, "control"), join(local.root, "local-command")];
  const sshConfig = `ControlMaster auto
    ControlPath ${control}
    ControlPersist 60
    LocalForward 127.0.0.1:${forwarded} ${far.api.gateway}
    DynamicForward 127.0.0.1:${socks}
    RemoteForward 127.0.0.1:${await reservePort()} ${local.api.gateway}
    ExitOnForwardFailure yes
    PermitLocalCommand yes
    LocalCommand touch ${marker}
    RequestTTY force
    RemoteCommand false
    SessionType none
    StdinNull yes
    ForkAfterAuthentication yes`;
  const remote = await Remote.start(local, far, { sshConfig });
  await far.api.script("hello", [say("Hello there.")]);
  const app = await remote.open();
  await app.send("hello");
  await app.find("Hello there.");

  expect([local.exists(control), local.exists(marker)]).toEqual([false, false]);
  for (const port of [forwarded, socks]) {
    const server = createServer().listen(port, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
  }
});
