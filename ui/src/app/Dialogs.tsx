import { type Problem, quit } from "../backend";
import { Boundary, Confirm, MOD, Modal, toast } from "../kit";
import { DeleteDialog, RenameDialog, RewindDialog } from "../session/dialogs";
import { EndWorkDialog } from "../session/EndWorkDialog";
import { type Dialog, showDialog, useLayout } from "../state";
import { COMMANDS, keysOf } from "./commands";
import { RemoveWorktree } from "./features";
import { Palette } from "./Palette";
import { useText } from "./text";

const close = () => showDialog(null);

function giveUp(problem: Problem) {
  close();
  toast(problem);
}

export function Dialogs() {
  const dialog = useLayout((layout) => layout.dialog);
  return (
    dialog && (
      <Boundary key={dialog.kind} onError={giveUp}>
        <OneDialog dialog={dialog} />
      </Boundary>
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
      return <RewindDialog session={dialog.session} message={dialog.message} onClose={close} />;
    case "end_work":
      return <EndWorkDialog session={dialog.session} intent={dialog.intent} onClose={close} />;
    case "quit":
      return (
        <Confirm danger title={t.quitTitle} action={t.quit} onConfirm={quit} onClose={close}>
          <p>{t.quitWarning(dialog.working)}</p>
        </Confirm>
      );
  }
}

function Shortcuts() {
  const t = useText();
  const [shift, keys] = [t.key("Shift"), t.keys];
  const anywhere = COMMANDS.filter(({ keys }) => keys).map(({ name }) => [t.commands[name], keysOf(name)]);
  const composer = [
    [keys.send, "Enter"],
    [keys.newLine, `${shift}+Enter`],
    [keys.mode, `${shift}+Tab`],
    [keys.stop, "Esc"],
    [keys.history, "↑"],
    [keys.command, "/"],
    [keys.file, "@"],
    [keys.image, `${t.key(MOD)}+V`],
  ];
  const notice = [
    [keys.press, "Enter"],
    [keys.cancel, `Esc, ${t.key("Ctrl")}+C`],
  ];
  return (
    <Modal wide title={t.commands.shortcuts} onClose={close}>
      <div className="shortcuts" tabIndex={0} role="group" aria-label={t.commands.shortcuts}>
        <KeyList title={keys.anywhere} rows={anywhere} />
        <div className="stack">
          <KeyList title={keys.inComposer} rows={composer} />
          <KeyList title={keys.inNotice} rows={notice} />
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
