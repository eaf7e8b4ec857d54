import { join } from "node:path";

const SERVICE = "/org/freedesktop/secrets";

/** A real gnome-keyring on the world's private bus. It has one keyring, which starts out unlocked. */
export class Keyring {
  static async start(world) {
    await world.bus();
    const keyring = Object.assign(new Keyring(), { world });
    const daemon = world.daemon(
      "gnome-keyring-daemon",
      ["--foreground", "--unlock", "--components=secrets"],
      {
        HOME: world.mkdir("keyring"),
        XDG_DATA_HOME: join(world.root, "keyring"),
      },
    );
    daemon.child.stdin.end("made-up password");
    await daemon.until(
      async () => (await keyring.#send("ReadAlias", "string:default")).includes("login"),
      "a keyring",
    );
    return Object.assign(keyring, { daemon });
  }

  stop() {
    return this.daemon.kill();
  }

  async #send(method, ...args) {
    const target = ["--dest=org.freedesktop.secrets", SERVICE, `org.freedesktop.Secret.Service.${method}`];
    return (await this.world.exec("dbus-send", ["--session", "--print-reply", ...target, ...args])).stdout;
  }

  lock() {
    return this.#send("Lock", `array:objpath:${SERVICE}/collection/login`);
  }

  /** How many secrets Holdpoint has in it. */
  async count() {
    const found = await this.#send("SearchItems", "dict:string:string:service,holdpoint");
    return found.split("object path").length - 1;
  }

  /** Without this, every request to unlock is refused at once. With it, a password dialog opens. */
  async startPrompter() {
    await this.world.desktop();
    const daemon = this.world.daemon("/usr/libexec/gcr-prompter", [], { GCR_PERSIST: "1" });
    const ask = [
      "--session",
      "--print-reply",
      "--dest=org.freedesktop.DBus",
      "/",
      "org.freedesktop.DBus.ListNames",
    ];
    await daemon.until(
      async () => (await this.world.exec("dbus-send", ask)).stdout.includes("SystemPrompter"),
      "its bus name",
    );
  }
}
