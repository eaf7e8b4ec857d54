import { FlaskConical, FolderOpen } from "lucide-react";
import { type FormEvent, useMemo, useState } from "react";
import { call, type Session } from "../backend";
import { RemoteHostForm } from "../connection/lazy";
import { useText } from "../i18n";
import { Button, Details, Field, ProblemView, Switch, useBackendQuery, useOperation } from "../kit";
import { ProfilePicker } from "../settings/lazy";
import {
  newestFirst,
  openNewSession,
  pickFolder,
  projectOf,
  useApp,
  useConnection,
  useFolderName,
} from "../state";
import { RehearsalForm } from "./RehearsalForm";
import "./start.css";

const RECENT = 6;

function recentFolders(sessions: ReadonlyMap<string, Session>) {
  const real = [...sessions.values()].filter(({ rehearsal }) => !rehearsal);
  return [...new Set(real.sort(newestFirst).map(projectOf))].slice(0, RECENT);
}

export function StartPage() {
  const t = useText();
  const sessions = useApp((app) => app.sessions);
  const latest = useMemo(() => recentFolders(sessions), [sessions]);
  // Sessions at work would reorder the list under the pointer, so it stays as it was first seen.
  const [recent, setRecent] = useState(latest);
  if (recent.length === 0 && latest.length > 0) setRecent(latest);
  const isLocal = useConnection((link) => link.host === null);
  const isNew = recent.length === 0;
  return (
    <div className="page">
      <div className="start stack">
        <h1>{t("start-title")}</h1>
        {isNew && <p className="muted">{t("start-intro")}</p>}
        <OpenFolder recent={recent} />
        {isNew ? (
          <section className="start-way stack">
            <h2 className="row">
              <FlaskConical aria-hidden /> {t("start-rehearse")}
            </h2>
            <RehearsalForm />
          </section>
        ) : (
          <Details summary={t("start-rehearse")}>
            <RehearsalForm />
          </Details>
        )}
        {isLocal && <RemoteHostForm />}
      </div>
    </div>
  );
}

function OpenFolder({ recent }: { recent: string[] }) {
  const t = useText();
  const [entered, setPath] = useState<string>();
  const path = entered ?? recent[0] ?? "";
  // This is undefined until the user chooses. Until then the folder's own profile applies.
  const [chosen, setChosen] = useState<string | null>();
  const [worktree, setWorktree] = useState(false);
  const [branch, setBranch] = useState("");
  const [base, setBase] = useState("");
  const branches =
    useBackendQuery("branches", worktree && path.trim() ? { folder: path.trim() } : null).data ?? [];
  const remembered =
    useBackendQuery("folder_profile", path.trim() ? { folder: path.trim() } : null).data ?? null;
  const { run, busy, problem } = useOperation(["open_folder"]);

  const browse = async () => {
    const folder = await pickFolder(path);
    if (folder) setPath(folder);
    return folder;
  };
  const create = (folder: string) => {
    // Null leaves it to the folder, and an empty name asks for none.
    const profile = chosen === undefined ? null : (chosen ?? "");
    const wish = { branch: branch.trim() || null, base: base.trim() || null };
    return worktree
      ? call("new_worktree_session", { folder, profile, wish })
      : call("new_session", { folder, profile, worktree });
  };
  const open = (event: FormEvent) => {
    event.preventDefault();
    void run(async () => {
      const folder = path.trim() || (await browse());
      if (folder) await openNewSession(create(folder));
    });
  };
  return (
    <form className="start-way stack" onSubmit={open}>
      <h2 className="row">
        <FolderOpen aria-hidden /> {recent.length > 0 ? t("start-recent") : t("start-work")}
      </h2>
      {recent.length > 0 && (
        <fieldset aria-label={t("start-recent")}>
          {recent.map((folder) => (
            <RecentFolder
              key={folder}
              path={folder}
              chosen={folder === path}
              onChoose={() => setPath(folder)}
            />
          ))}
        </fieldset>
      )}
      <div className="start-folder">
        <Field label={t("start-folder")}>
          <input
            autoFocus
            name="folder"
            spellCheck={false}
            value={path}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setPath(event.target.value)}
          />
        </Field>
        <Button onClick={() => void run(browse)}>{t("start-browse")}</Button>
      </div>
      <ProfilePicker folder={path} value={chosen === undefined ? remembered : chosen} onChange={setChosen} />
      <Switch
        label={t("start-worktree")}
        hint={t("start-worktree-hint")}
        checked={worktree}
        onChange={setWorktree}
      />
      {worktree && (
        <div className="start-worktree">
          <Field label={t("start-branch")}>
            <input
              spellCheck={false}
              placeholder={t("start-branch-default")}
              value={branch}
              onChange={({ target }) => setBranch(target.value)}
            />
          </Field>
          <Field label={t("start-base")}>
            <input
              list="branches"
              spellCheck={false}
              placeholder={t("start-base-default")}
              value={base}
              onChange={({ target }) => setBase(target.value)}
            />
          </Field>
          <datalist id="branches">
            {branches.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </div>
      )}
      <ProblemView problem={problem} />
      <Button type="submit" variant="primary" disabled={busy}>
        {t("start-open")}
      </Button>
    </form>
  );
}

function RecentFolder({ path, chosen, onChoose }: { path: string; chosen: boolean; onChoose: () => void }) {
  const name = useFolderName(path);
  return (
    <label className="choice" title={path}>
      <input type="radio" name="recent" checked={chosen} onChange={onChoose} />
      <strong className="truncate">{name}</strong>
      <span className="grow truncate muted">{path}</span>
    </label>
  );
}
