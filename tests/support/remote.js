import { once } from "node:events";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { connect, createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { holdpoint } from "./paths.js";
import { reservePort } from "./ports.js";

export const HOST = "build-box";

/** Makes one world the host of another: a real sshd on loopback, behind a link that can be slowed and cut. */
export class Remote {
  #sockets = new Set();
  #isCut = false;
  #losesAnswers = false;
  /** In each direction, in milliseconds. */
  delay = 0;

  static async start(
    local,
    far,
    { installed = true, known = true, passphrase = "", sshConfig = "", forwards = false } = {},
  ) {
    const remote = Object.assign(new Remote(), { local, far, bin: far.mkdir("bin") });
    const [key, hostKey] = [join(local.mkdir("home/.ssh"), "key"), join(far.root, "host-key")];
    await local.exec("ssh-keygen", ["-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", key]);
    await far.exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", hostKey]);
    if (installed) symlinkSync(holdpoint(), join(remote.bin, "holdpoint"));

    const port = await remote.#listen();
    remote.knownHosts = join(local.home, ".ssh/known_hosts");
    local.write(remote.knownHosts, known ? `[127.0.0.1]:${port} ${far.read(`${hostKey}.pub`)}` : "");
    local.write(
      join(local.home, ".ssh/config"),
      `Host ${HOST}\nHostName 127.0.0.1\nPort ${port}\nUser ${userInfo().username}\nIdentityFile ${key}\n` +
        `IdentitiesOnly yes\nUserKnownHostsFile ${remote.knownHosts}\nGlobalKnownHostsFile /dev/null\n${sshConfig}\n`,
    );
    // ssh finds its config by the account, not by HOME.
    const wrapper = '#!/bin/sh\nexec /usr/bin/ssh -F "$HOME/.ssh/config" "$@"\n';
    local.write(join(local.root, "bin/ssh"), wrapper, { mode: 0o700 });
    local.env.PATH = `${local.root}/bin:${local.env.PATH}`;

    await remote.#startSshd(hostKey, `${key}.pub`, forwards);
    return remote;
  }

  async #startSshd(hostKey, authorized, forwards) {
    const { far } = this;
    this.sshdPort = await reservePort();
    const env = Object.entries({ ...far.env, PATH: `${this.bin}:${far.env.PATH}` });
    const config = far.write(
      join(far.root, "sshd_config"),
      `ListenAddress 127.0.0.1:${this.sshdPort}\nHostKey ${hostKey}\nAuthorizedKeysFile ${authorized}\n` +
        "PidFile none\nStrictModes no\nPasswordAuthentication no\nKbdInteractiveAuthentication no\n" +
        `PermitUserRC no\nAllowTcpForwarding ${forwards ? "local" : "no"}\nSetEnv ${env.map(([name, value]) => `"${name}=${value}"`).join(" ")}\n`,
    );
    // Run by root, sshd insists on the folder that its service would have made.
    if (userInfo().uid === 0 && !existsSync("/run/sshd"))
      mkdirSync("/run/sshd", { recursive: true, mode: 0o755 });
    const sshd = (this.sshd = far.daemon("/usr/sbin/sshd", ["-D", "-e", "-f", config]));
    await sshd.until(() => sshd.stderr.includes("Server listening"), "its port");
  }

  async #listen() {
    this.server = createServer({ noDelay: true }, (near) => {
      if (this.#isCut) return near.destroy();
      const far = connect({ port: this.sshdPort, host: "127.0.0.1", noDelay: true });
      const carry = (from, to, isLost) => {
        this.#sockets.add(from);
        from.on("data", (bytes) => isLost() || setTimeout(() => to.write(bytes), this.delay));
        from.on("close", () => setTimeout(() => to.destroy(), this.delay)).on("error", () => {});
      };
      carry(near, far, () => false);
      carry(far, near, () => this.#losesAnswers);
    });
    await once(this.server.listen(0, "127.0.0.1").unref(), "listening");
    return this.server.address().port;
  }

  open(args = [this.far.folder]) {
    return this.local.open(["--remote", HOST, ...args]);
  }

  /** What the window sends still arrives. */
  loseAnswers() {
    this.#losesAnswers = true;
  }

  cut() {
    this.#isCut = true;
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  mend() {
    this.#isCut = this.#losesAnswers = false;
  }
}
