import { FlaskConical, Folder, FolderOpen } from "lucide-react";
import { type FormEvent, useState } from "react";
import { ProfilePicker } from "../app/features";
import { call, type Fault, pickFolder } from "../backend";
import { Button, Field, ProblemView, Switch, useAction, useCall } from "../kit";
import { lastName, newestFirst, projectOf, showNew, useApp } from "../state";
import "./start.css";
import { useText } from "./text";

export function StartPage() {
  const t = useText();
  return (
    <div className="page stack start">
      <h1>{t.title}</h1>
      <p className="muted start-intro">{t.intro}</p>
      <div className="start-ways">
        <OpenFolder />
        <Rehearse />
      </div>
    </div>
  );
}

function recentFolders() {
  const sessions = [...useApp.getState().sessions.values()].filter(({ rehearsal }) => !rehearsal);
  return [...new Set(sessions.sort(newestFirst).map(projectOf))].slice(0, 5);
}

function OpenFolder() {
  const t = useText();
  const [recent] = useState(recentFolders);
  const [path, setPath] = useState(recent[0] ?? "");
  // Undefined until the user chooses: then the folder's own profile applies.
  const [chosen, setChosen] = useState<string | null>();
  const [worktree, setWorktree] = useState(false);
  const remembered = useCall("folder_profile", path.trim() ? { folder: path.trim() } : null).data ?? null;
  const { run, busy, problem } = useAction();

  const browse = async () => {
    const folder = await pickFolder();
    if (folder) setPath(folder);
    return folder;
  };
  const open = (event: FormEvent) => {
    event.preventDefault();
    void run(async () => {
      const folder = path.trim() || (await browse());
      if (!folder) return;
      const profile = chosen === undefined ? await call("folder_profile", { folder }) : chosen;
      showNew(await call("new_session", { folder, profile, worktree }));
    });
  };
  return (
    <form className="start-way stack" onSubmit={open}>
      <h2 className="row">
        <FolderOpen aria-hidden /> {t.work}
      </h2>
      <div className="start-folder">
        <Field label={t.folder} hint={t.folderHint}>
          <input
            autoFocus
            name="folder"
            spellCheck={false}
            value={path}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setPath(event.target.value)}
          />
        </Field>
        <Button onClick={() => void run(browse)}>{t.browse}</Button>
      </div>
      {recent.length > 1 && (
        <div className="row wrap" role="group" aria-label={t.recent}>
          {recent.map((folder) => (
            <Button
              key={folder}
              small
              icon={Folder}
              title={folder}
              aria-pressed={folder === path}
              onClick={() => setPath(folder)}
            >
              <span className="truncate">{lastName(folder)}</span>
            </Button>
          ))}
        </div>
      )}
      <ProfilePicker folder={path} value={chosen === undefined ? remembered : chosen} onChange={setChosen} />
      <Switch label={t.worktree} hint={t.worktreeHint} checked={worktree} onChange={setWorktree} />
      <ProblemView problem={problem} />
      <Button type="submit" variant="primary" disabled={busy}>
        {t.open}
      </Button>
    </form>
  );
}

function Rehearse() {
  const t = useText();
  const [fault, setFault] = useState<Fault>("drops_results");
  const { run, busy, problem } = useAction();
  const start = (event: FormEvent) => {
    event.preventDefault();
    void run(async () => showNew(await call("new_rehearsal", { fault })));
  };
  return (
    <form className="start-way stack" onSubmit={start}>
      <h2 className="row">
        <FlaskConical aria-hidden /> {t.rehearse}
      </h2>
      <p className="muted">{t.rehearseHint}</p>
      <fieldset aria-label={t.gateway}>
        {Object.entries(t.faults).map(([value, [name, effect]]) => (
          <label key={value} className="choice">
            <input
              type="radio"
              name="fault"
              value={value}
              checked={value === fault}
              onChange={() => setFault(value as Fault)}
            />
            <span>
              {name}
              <small className="muted small">{effect}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <ProblemView problem={problem} />
      <Button type="submit" disabled={busy}>
        {t.tryIt}
      </Button>
    </form>
  );
}
