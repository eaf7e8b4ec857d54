import { type Problem, quit } from "../backend";
import { RemoveWorktree } from "../changes/lazy";
import { RemoteFolderDialog } from "../connection/lazy";
import { McpDialog, PermissionsDialog, RewindDialog } from "../dialogs/lazy";
import { useText } from "../i18n";
import { Confirm, ErrorBoundary, MOD, Modal, shortcutLabel, toast } from "../kit";
import { DeleteDialog, RenameDialog } from "../session/dialogs";
import { EndWorkDialog } from "../session/EndWorkDialog";
import { type Dialog, showDialog, useLayout } from "../state";
import { COMMANDS } from "./commands";
import { Palette } from "./Palette";
import { QuitDialog } from "./QuitDialog";

const close = () => showDialog(null);

function closeWithError(problem: Problem) {
  close();
  toast(problem);
}

export function Dialogs() {
  const dialog = useLayout((layout) => layout.dialog);
  return (
    dialog && (
      <ErrorBoundary key={dialog.kind} onError={closeWithError}>
        <OneDialog dialog={dialog} />
      </ErrorBoundary>
    )
  );
}

function OneDialog({ dialog }: { dialog: Dialog }) {
  const t = useText();
  switch (dialog.kind) {
    case "palette":
      return <Palette onClose={close} />;
    case "shortcuts":
      return <Shortcuts />;
    case "rename":
      return <RenameDialog session={dialog.session} onClose={close} />;
    case "delete":
      return <DeleteDialog session={dialog.session} onClose={close} />;
    case "remove_worktree":
      return <RemoveWorktree session={dialog.session} onDone={close} />;
    case "rewind":
      return <RewindDialog {...dialog} onClose={close} />;
    case "permissions":
      return <PermissionsDialog session={dialog.session} onClose={close} />;
    case "mcp":
      return <McpDialog session={dialog.session} onClose={close} />;
    case "end_work":
      return <EndWorkDialog session={dialog.session} intent={dialog.intent} onClose={close} />;
    case "folder":
      return <RemoteFolderDialog {...dialog} onClose={close} />;
    case "quit":
      return <QuitDialog working={dialog.working} onClose={close} />;
    case "leave":
      return (
        <Confirm
          danger
          title={t("link-leave-title")}
          action={t("link-leave")}
          onConfirm={quit}
          onClose={close}
        >
          <p>{t("link-leave-about")}</p>
        </Confirm>
      );
  }
}

function Shortcuts() {
  const t = useText();
  const shift = t("app-key", { name: "Shift" });
  const anywhere = COMMANDS.filter(({ name }) => shortcutLabel(name)).map(({ name }) => [
    t("app-command", { name }),
    shortcutLabel(name),
  ]);
  const switching = [
    [t("app-keys-nth-session"), `${t("app-key", { name: MOD })}+1…9`],
    [t("app-keys-cycle-sessions"), `${t("app-key", { name: "Ctrl" })}+Tab`],
  ];
  const composer = [
    [t("app-keys-send"), "Enter"],
    [t("app-keys-queue"), "Alt+Enter"],
    [t("app-keys-new-line"), `${shift}+Enter`],
    [t("app-keys-mode"), `${shift}+Tab`],
    [t("app-keys-stop"), "Esc"],
    [t("rewind-dialog-title"), "Esc Esc"],
    [t("app-keys-history"), `↑, ${t("app-key", { name: "Ctrl" })}+R`],
    [t("app-keys-command"), "/"],
    [t("app-keys-shell"), "!"],
    [t("app-keys-file"), "@"],
    [t("app-keys-image"), `${t("app-key", { name: MOD })}+V`],
  ];
  const notice = [
    [t("app-keys-press"), "Enter"],
    [t("cancel"), `Esc, ${t("app-key", { name: "Ctrl" })}+C`],
  ];
  return (
    <Modal wide title={t("app-command", { name: "shortcuts" })} onClose={close}>
      <div
        className="shortcuts"
        tabIndex={0}
        role="group"
        aria-label={t("app-command", { name: "shortcuts" })}
      >
        <KeyList title={t("app-keys-anywhere")} rows={[...anywhere, ...switching]} />
        <div className="stack">
          <KeyList title={t("app-keys-in-composer")} rows={composer} />
          <KeyList title={t("app-keys-in-notice")} rows={notice} />
        </div>
      </div>
    </Modal>
  );
}

function KeyList({ title, rows }: { title: string; rows: (string | undefined)[][] }) {
  return (
    <section>
      <h3 className="eyebrow">{title}</h3>
      <dl>
        {rows.map(([what, keys]) => (
          <div key={what} className="row">
            <dt className="grow">{what}</dt>
            <dd>
              <kbd>{keys}</kbd>
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
