import { call, Client, HostedSession } from "../index.js";
import { COMMIT, sh } from "../repository.js";

/** The model's reply to a request for a draft. */
export const drafted = (title, text) => call("StructuredOutput", { title, text });

/** A session in a worktree on the branch `fix/total`, which has one commit. */
export class Task extends HostedSession {
  static async start(world) {
    const client = new Client(world);
    const wish = { branch: "fix/total", base: null };
    const { id, worktree } = await client.call("new_worktree_session", { folder: world.folder, wish });
    const task = Object.assign(new Task(), { world, client, id, folder: worktree.path });
    await task.sh(`echo 1 > total.js; ${COMMIT} 'Add the total'`);
    return task;
  }

  async sh(script) {
    return (await sh(this.world, `cd '${this.folder}'; ${script}`)).trim();
  }

  /** Returns the problem of a call that has to fail, with its message in English. */
  async refusal(name, input) {
    const { problem, output } = await this.client.try(name, { session: this.id, ...input });
    if (!problem) throw new Error(`${name} succeeded: ${JSON.stringify(output)}`);
    return { code: problem.code, message: problem.message.en };
  }

  async creation(description = { title: "Add the total", text: "" }, path = "team/shop") {
    return { commit: await this.sh("git rev-parse HEAD"), target: { path, base: "main" }, description };
  }

  async create(...args) {
    await this.call("create_pull_request", await this.creation(...args));
  }

  async refresh() {
    await this.call("refresh_pull_request", { force: true });
    return (await this.record()).pullRequest;
  }

  /** What a user agrees to who confirms the question before a merge. */
  async mergeChoice() {
    const { pullRequest, methods, unsaved } = await this.call("plan_merge");
    const { commit, base, checks } = pullRequest;
    return { choice: { commit, base, checks, method: methods[0] ?? "merge", discard: unsaved } };
  }
}
