// A session in a repository, whose review actions are cut short.

import { readdirSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "vitest";

const FILES = Array.from({ length: 20 }, (_, index) => `file-${index}.txt`);

export class Reviewer {
  #edits = 0;

  static async start(world, host, random) {
    const folder = world.mkdir("home/shop/reviewed");
    const reviewer = Object.assign(new Reviewer(), { world, random, folder });
    world.write(`${world.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
    reviewer.#edit();
    await reviewer.#sh("git init -qb main; git add -A; git commit -qm first");
    world.write(`${folder}/.git/hooks/pre-commit`, "#!/bin/sh\nsleep 0.1\n", { mode: 0o700 });
    world.writeConfig({ trustedFolders: [...world.config().trustedFolders, folder] });
    reviewer.id = (await host.call("new_session", { folder, worktree: false })).id;
    return reviewer;
  }

  async #sh(script) {
    const { code, stdout, stderr } = await this.world.exec("sh", ["-ec", script], { cwd: this.folder });
    expect(code, stderr).toBe(0);
    return stdout;
  }

  #edit() {
    const text = `edit ${this.#edits++}\n`;
    for (const file of FILES) this.world.write(`${this.folder}/${file}`, text);
    return text;
  }

  #texts() {
    return new Set(FILES.map((file) => this.world.read(`${this.folder}/${file}`)));
  }

  /** Begins an action, and calls `restart`, which ends Holdpoint and gives the next client. Returns the action. */
  async interrupt(host, restart) {
    const [session, action] = [this.id, this.random.pick(["stage", "unstage", "discard", "commit"])];
    await this.#sh("git reset -q");
    const text = this.#edit();
    if (action === "unstage" || action === "commit") await this.#sh("git add -A");
    const { files, stagedVersion } = await host.call("review", { session, scope: { kind: "uncommitted" } });
    const answer =
      action === "commit"
        ? host.try("commit", { session, message: text, version: stagedVersion })
        : host.try("act_on_files", { session, action, files });
    // This wait is the fault's moment.
    await pause(this.random.next() * 150);
    const next = await restart();
    await answer;

    const locks = readdirSync(`${this.folder}/.git`, { recursive: true }).filter((path) =>
      path.endsWith(".lock"),
    );
    expect(locks, `${action} left a lock`).toEqual([]);
    const states = new Set((await this.#sh("git status --porcelain")).match(/^../gm));
    if (action !== "discard") expect(states.size, `${action} is half done`).toBeLessThanOrEqual(1);
    else if (this.#texts().size > 1 || !this.#texts().has(text)) await next.call("undo_discard", { session });
    expect([...this.#texts()], `${action} lost work`).toEqual([text]);
    return action;
  }
}
