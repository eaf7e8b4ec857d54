// GitHub's answers to the operations of `gh`. Spare fields do no harm, except where `gh` builds its query from a type.

const STATES = {
  passed: { status: "COMPLETED", conclusion: "SUCCESS" },
  failed: { status: "COMPLETED", conclusion: "FAILURE" },
  pending: { status: "IN_PROGRESS", conclusion: null },
};
const LAST_PAGE = { hasNextPage: false, endCursor: null };
/** It is small, so that a few threads need several pages. */
const THREADS_A_PAGE = 2;

function repositoryOf(forge, path) {
  const { parent } = forge.repositories.find((repository) => repository.path === path);
  const [login, name] = path.split("/");
  return {
    id: path,
    name,
    nameWithOwner: path,
    owner: { login },
    viewerPermission: "WRITE",
    defaultBranchRef: { name: "main" },
    parent: parent ? repositoryOf(forge, parent) : null,
    squashMergeAllowed: true,
    mergeCommitAllowed: true,
    rebaseMergeAllowed: false,
  };
}

function checkOf(pull, { name, state, startedAt = "2027-01-01T10:00:00Z", isExternal }, index, origin) {
  if (isExternal) {
    const targetUrl = "https://ci.test/7";
    return {
      __typename: "StatusContext",
      context: name,
      state: STATES[state].conclusion ?? "PENDING",
      targetUrl,
    };
  }
  const detailsUrl = `${origin}/${pull.target}/actions/runs/1/job/${pull.number * 100 + index}`;
  return { __typename: "CheckRun", name, ...STATES[state], startedAt, detailsUrl };
}

function pullOf(forge, pull, origin) {
  const oid = forge.headOf(pull);
  const contexts = {
    nodes: pull.checks.map((check, index) => checkOf(pull, check, index, origin)),
    pageInfo: LAST_PAGE,
  };
  const isUnstable = pull.checks.some(({ state }) => state !== "passed");
  return {
    id: String(pull.number),
    number: pull.number,
    url: `${origin}/${pull.target}/pull/${pull.number}`,
    title: pull.title,
    state: pull.state.toUpperCase(),
    baseRefName: pull.base,
    headRefName: pull.branch,
    headRefOid: oid,
    headRepositoryOwner: { login: pull.source.split("/")[0] },
    isCrossRepository: pull.source !== pull.target,
    mergeable: pull.hasConflicts ? "CONFLICTING" : "MERGEABLE",
    mergeStateStatus: pull.hasConflicts ? "DIRTY" : isUnstable ? "UNSTABLE" : "CLEAN",
    commits: { nodes: [{ commit: { oid } }] },
    statusCheckRollup: { nodes: [{ commit: { statusCheckRollup: { contexts } } }] },
  };
}

function threadsOf(forge, pull, cursor) {
  const comment = (thread) => ({
    id: `comment-${pull.threads.indexOf(thread)}`,
    body: thread.text,
    author: { login: thread.author },
    viewerDidAuthor: thread.author === "me",
  });
  const threads = pull.threads.filter(({ path }) => path);
  const end = Number(cursor ?? 0) + THREADS_A_PAGE;
  const nodes = threads.slice(end - THREADS_A_PAGE, end).map((thread) => {
    const { path, line, isResolved = false } = thread;
    return { path, line, isResolved, comments: { nodes: [comment(thread)] } };
  });
  return {
    baseRef: { compare: { behindBy: forge.behind(pull) } },
    comments: { nodes: pull.threads.filter(({ path }) => !path).map(comment) },
    reviews: { nodes: [] },
    reviewThreads: { nodes, pageInfo: { hasNextPage: end < threads.length, endCursor: String(end) } },
  };
}

export function answerGh(forge, { url, body: { variables = {}, query = "" }, operation }) {
  const job = Number(url.pathname.match(/\/actions\/jobs\/(\d+)\/logs$/)?.[1]);
  if (job) return [200, forge.pulls[Math.floor(job / 100) - 1].checks[job % 100].log];
  if (url.pathname.endsWith("/meta")) return [200, { installed_version: "3.17.0" }];
  if (query.includes("__type(")) return [200, { data: {} }];

  const { owner, name = variables.repo, input } = variables;
  const path = `${owner}/${name}`;
  const pulls = forge.pulls.filter(({ target }) => target === path);
  const describe = (pull) => pullOf(forge, pull, url.origin);
  const numbered = () => pulls.find(({ number }) => number === (variables.pr_number ?? variables.number));
  const inRepository = (repository) => [200, { data: { repository } }];
  const listOf = (found) =>
    inRepository({
      pullRequests: { totalCount: found.length, nodes: found.map(describe), pageInfo: LAST_PAGE },
    });
  switch (operation) {
    case "RepositoryInfo":
      return inRepository(repositoryOf(forge, path));
    case "PullRequestList":
      return listOf(pulls.filter(({ branch }) => branch === variables.headBranch));
    case "PullRequestForBranch":
      return listOf(
        pulls.filter(({ branch, state }) => branch === variables.headRefName && state === "open"),
      );
    case "PullRequestByNumber":
      return inRepository({ pullRequest: describe(numbered()) });
    case "PullRequestThreads":
      return inRepository({ pullRequest: threadsOf(forge, numbered(), variables.endCursor) });
    case "PullRequestCreate": {
      const [branch, forker] = input.headRefName.split(":").reverse();
      const [target, base, title, text] = [input.repositoryId, input.baseRefName, input.title, input.body];
      const pull = forge.open({
        target,
        source: forker ? `${forker}/shop` : target,
        branch,
        base,
        title,
        text,
      });
      const { id, url } = describe(pull);
      return [200, { data: { createPullRequest: { pullRequest: { id, url } } } }];
    }
    case "PullRequestMerge": {
      const pull = forge.pulls[input.pullRequestId - 1];
      const message = forge.merge(pull, input.expectedHeadOid, input.mergeMethod === "SQUASH");
      return [
        200,
        message ? { errors: [{ message }] } : { data: { mergePullRequest: { clientMutationId: "" } } },
      ];
    }
    default:
      return [404, { message: `The scripted forge does not know ${operation ?? url.pathname}` }];
  }
}
