import { ChevronDown, Folder, FolderOpen, TextCursorInput } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { call, type Dropped, onDropped } from "../backend";
import { attachPaths, readPasted } from "../composer/attachments";
import { useText } from "../i18n";
import {
  attempt,
  Button,
  Field,
  finishTypeAhead,
  focusComposer,
  isComposing,
  isHeld,
  Menu,
  ProblemView,
  Switch,
  useBackendQuery,
  useOperation,
  useSessionFocus,
} from "../kit";
import { settingsChanged } from "../settings/calls";
import { ProfilePicker } from "../settings/lazy";
import { addParagraph, folderName, openNewSession, pickFolder, projectOf, useApp } from "../state";
import {
  clearStartDraft,
  editStartDraft,
  type FolderChoices,
  rememberChoices,
  useFolderChoices,
  useStartDraft,
} from "./startForm";

/** A folder brings its own profile and worktree choices. */
const chooseFolder = (folder: string) =>
  editStartDraft(() => ({ folder, profile: undefined, choices: undefined }));
const choose = (choices: FolderChoices) => editStartDraft(() => ({ choices }));

/** A new field has its caret before the text, where the next key does not belong. */
function placeCaretAtEnd(field: HTMLTextAreaElement | null) {
  field?.setSelectionRange(field.value.length, field.value.length);
}

/** The start page's composer: a task, and where it is to run. */
export function TaskForm({ recent }: { recent: string[] }) {
  const t = useText();
  const draft = useStartDraft();
  // A session that begins elsewhere must not change the folder while the user writes the task.
  const [usual, setUsual] = useState(recent[0]);
  if (usual === undefined && recent[0] !== undefined) setUsual(recent[0]);
  const path = draft.folder ?? usual ?? "";
  const folder = path.trim();
  const [wantsPathField, setWantsPathField] = useState(false);
  const remembered = useFolderChoices(folder);
  const choices = draft.choices ?? remembered;
  const ownProfile =
    useBackendQuery("folder_profile", folder ? { folder } : null, settingsChanged).data ?? null;
  const { run, busy, problem } = useOperation(["open_folder"]);
  const view = useSessionFocus(true, undefined);

  const browse = async () => {
    const picked = await pickFolder(path);
    if (picked && folder) chooseFolder(picked);
    else if (picked) editStartDraft(() => ({ folder: picked }));
    focusComposer();
    return picked;
  };
  const create = (folder: string) => {
    // Null leaves it to the folder, and an empty name asks for none.
    const profile = draft.profile === undefined ? null : (draft.profile ?? "");
    const wish = { branch: draft.branch.trim() || null, base: choices.base.trim() || null };
    return choices.worktree
      ? call("new_worktree_session", { folder, profile, wish })
      : call("new_session", { folder, profile, worktree: false });
  };
  /** An attachment needs a session. So one opens for it, in which the task waits unsent. */
  const open = (folder: string, attach?: (session: string) => void) => {
    const task = draft.task.trim();
    if (!attach) return openNewSession(create(folder), task);
    return openNewSession(
      create(folder).then((session) => {
        addParagraph(session.id, task);
        attach(session.id);
        return session;
      }),
    );
  };
  const start = (attach?: (session: string) => void) =>
    void run(async () => {
      const target = folder || (await browse());
      if (!target) return;
      const session = await open(target, attach).catch((problem: unknown) => {
        const { text } = finishTypeAhead();
        editStartDraft(({ task }) => ({ task: [task, text].filter(Boolean).join("\n") }));
        throw problem;
      });
      // The session has the folder's real path, where the user may have typed `~/shop`.
      rememberChoices(projectOf(session), choices);
      clearStartDraft();
    });
  const startWithPasted = ({ clipboardData }: ClipboardEvent) => {
    if (clipboardData.getData("text/plain")) return;
    void attempt(readPasted(clipboardData).then((attach) => attach && start(attach)));
  };
  const startWithDropped = useEffectEvent(({ files }: Dropped) =>
    start((session) => attachPaths(session, files)),
  );
  useEffect(() => {
    return onDropped((dropped) => startWithDropped(dropped));
  }, []);
  const startOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    if (!isHeld(event.nativeEvent)) start();
  };

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        start();
      }}
    >
      <div ref={view} className="stack" data-selected>
        <div className="start-composer composer-frame">
          <textarea
            ref={placeCaretAtEnd}
            data-composer
            rows={4}
            aria-label={t("start-task")}
            placeholder={t("start-task-hint")}
            value={draft.task}
            onChange={({ target }) => editStartDraft(() => ({ task: target.value }))}
            onKeyDown={startOnEnter}
            onPaste={startWithPasted}
          />
          <div className="start-bar row wrap">
            {recent.length > 0 && (
              <FolderMenu
                folder={folder}
                recent={recent}
                onBrowse={() => void run(async () => void (await browse()))}
                onTypePath={() => setWantsPathField(true)}
              />
            )}
            <span title={t("start-worktree-hint")}>
              <Switch
                label={t("start-worktree")}
                checked={choices.worktree}
                onChange={(worktree) => choose({ ...choices, worktree })}
              />
            </span>
            <ProfilePicker
              value={draft.profile === undefined ? ownProfile : draft.profile}
              onChange={(profile) => editStartDraft(() => ({ profile }))}
            />
            <Button type="submit" variant="primary" disabled={busy}>
              {recent.length > 0 || (folder && draft.task.trim()) ? t("start-start") : t("start-open")}
            </Button>
          </div>
        </div>
        {(wantsPathField || recent.length === 0) && (
          <div className="start-folder">
            <Field label={t("start-folder")}>
              <input
                autoFocus={wantsPathField}
                name="folder"
                spellCheck={false}
                value={path}
                onFocus={({ target }) => target.select()}
                onChange={({ target }) => editStartDraft(() => ({ folder: target.value }))}
              />
            </Field>
            <Button onClick={() => void run(async () => void (await browse()))}>{t("start-browse")}</Button>
          </div>
        )}
        {choices.worktree && <WorktreeFields folder={folder} choices={choices} />}
        <ProblemView problem={problem} />
      </div>
    </form>
  );
}

interface FolderMenuProps {
  folder: string;
  recent: string[];
  onBrowse: () => void;
  onTypePath: () => void;
}

function FolderMenu({ folder, recent, onBrowse, onTypePath }: FolderMenuProps) {
  const t = useText();
  const sessions = useApp((app) => app.sessions);
  const name = folderName(sessions, folder) || t("start-folder");
  const items = [
    ...recent.map((path) => ({
      label: folderName(sessions, path),
      icon: Folder,
      onSelect: () => {
        chooseFolder(path);
        focusComposer();
      },
    })),
    { label: t("start-browse"), icon: FolderOpen, onSelect: onBrowse },
    { label: t("start-type-path"), icon: TextCursorInput, onSelect: onTypePath },
  ];
  return (
    <Menu label={t("start-in-folder", { folder })} items={items}>
      <Folder aria-hidden />
      <span className="truncate">{name}</span>
      <ChevronDown aria-hidden />
    </Menu>
  );
}

function WorktreeFields({ folder, choices }: { folder: string; choices: FolderChoices }) {
  const t = useText();
  const { branch } = useStartDraft();
  const branches = useBackendQuery(
    "branches",
    folder ? { folder } : null,
    ({ kind }) => kind === "settings_changed" || kind === "turn_ended" || kind === "files_changed",
  ).data;
  return (
    <div className="start-worktree">
      <Field label={t("start-base")}>
        <input
          list="branches"
          spellCheck={false}
          placeholder={t("start-base-default")}
          value={choices.base}
          onChange={({ target }) => choose({ ...choices, base: target.value })}
        />
      </Field>
      <Field label={t("start-branch")}>
        <input
          spellCheck={false}
          placeholder={t("start-branch-default")}
          value={branch}
          onChange={({ target }) => editStartDraft(() => ({ branch: target.value }))}
        />
      </Field>
      <datalist id="branches">
        {branches?.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}
