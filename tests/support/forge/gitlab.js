// GitLab's answers to the requests that Holdpoint makes through `glab api`.

const STATUSES = { passed: "success", failed: "failed", pending: "running" };
/** It is small, so that a few threads need several pages. */
const PAGE_SIZE = 2;

function mergeRequestOf(forge, pull, origin) {
  const idOf = (path) => forge.repositories.find((repository) => repository.path === path).id;
  const state = ["pending", "failed", "passed"].find((one) => pull.checks.some(({ state }) => state === one));
  return {
    iid: pull.number,
    web_url: `${origin}/${pull.target}/-/merge_requests/${pull.number}`,
    title: pull.title,
    state: pull.state === "open" ? "opened" : pull.state,
    author: { username: "me" },
    source_project_id: idOf(pull.source),
    source_branch: pull.branch,
    target_branch: pull.base,
    sha: forge.headOf(pull),
    has_conflicts: pull.hasConflicts ?? false,
    diverged_commits_count: forge.behind(pull),
    head_pipeline: state ? { id: pull.number, project_id: idOf(pull.source), status: STATUSES[state] } : null,
  };
}

function discussionOf({ path, line, author, text, isResolved = false }, id) {
  const position = path && { new_path: path, new_line: line };
  const note = {
    id,
    body: text,
    author: { username: author },
    resolvable: !!path,
    resolved: isResolved,
    position,
  };
  return { notes: [note, { id: 1000 + id, body: "changed this line", system: true }] };
}

function pageOf(items, url, origin) {
  const page = Number(url.searchParams.get("page") ?? 1);
  const link = `<${origin}${url.pathname}?page=${page + 1}>; rel="next"`;
  return [
    200,
    items.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
    page * PAGE_SIZE < items.length ? { link } : {},
  ];
}

export function answerGlab(forge, { method, url, body, origin }) {
  if (url.pathname === "/api/v4/user") return [200, { username: "me" }];
  const [project, kind, id, part] = url.pathname.split("/").slice(4).map(decodeURIComponent);
  const repository = forge.repositories.find(({ path, id }) => [path, String(id)].includes(project));
  if (!repository) return [404, { message: "404 Project Not Found" }];
  const { path, parent } = repository;
  const pull = forge.pulls[id - 1];
  const describe = (one) => mergeRequestOf(forge, one, url.origin);
  switch ([method, kind, id && "N", part].filter(Boolean).join(" ")) {
    case "GET": {
      const names = {
        path_with_namespace: path,
        forked_from_project: parent && { path_with_namespace: parent },
      };
      return [200, { id: repository.id, default_branch: "main", squash_option: "default_on", ...names }];
    }
    case "GET merge_requests": {
      const wanted = url.searchParams.get("source_branch");
      return [
        200,
        forge.pulls.filter(({ target, branch }) => target === path && branch === wanted).map(describe),
      ];
    }
    case "POST merge_requests": {
      const target = forge.repositories[body.target_project_id - 1].path;
      const { source_branch: branch, target_branch: base, title, description: text } = body;
      return [201, describe(forge.open({ target, source: path, branch, base, title, text }))];
    }
    case "GET merge_requests N":
      return [200, describe(pull)];
    case "GET merge_requests N discussions":
      return pageOf(pull.threads.map(discussionOf), url, origin);
    case "GET pipelines N jobs": {
      const jobs = pull.checks.map(({ name, state }, index) => ({
        id: id * 100 + index,
        name,
        status: STATUSES[state],
      }));
      return pageOf(jobs, url, origin);
    }
    case "GET jobs N trace":
      return [200, forge.pulls[Math.floor(id / 100) - 1].checks[id % 100].log];
    case "PUT merge_requests N merge": {
      const message = forge.merge(pull, body.sha, body.squash);
      return message ? [405, { message }] : [200, describe(pull)];
    }
    default:
      return [404, { message: `The scripted forge does not know ${method} ${url.pathname}` }];
  }
}
