import { ClipboardPaste, Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { call, type Variable } from "../backend";
import { useText } from "../i18n";
import { Button, Confirm, IconButton } from "../kit";
import { useIsLocked } from "../state";
import { isKnown } from "./knownVariables";
import { Locked } from "./Locked";
import { PasteDialog } from "./PasteDialog";
import { Value } from "./Value";
import { VariableDialog } from "./VariableDialog";

type Dialog =
  { kind: "edit"; variable?: Variable } | { kind: "paste"; text: string } | { kind: "remove"; name: string };

/** Edits the config's `env`, or the variables of one profile. */
export function Variables({ profile, variables }: { profile: string | null; variables: Variable[] }) {
  const t = useText();
  const [dialog, setDialog] = useState<Dialog>();
  const isLocked = useIsLocked();
  const isOpen = profile === null || !isLocked("profiles", profile);
  const shared = { profile, taken: variables.map(({ name }) => name), onClose: () => setDialog(undefined) };
  const paste = (text: string) => setDialog({ kind: "paste", text });
  const row = (variable: Variable) => {
    const { name, value } = variable;
    const isManaged = profile === null && isLocked("env", name);
    const canEdit = isOpen && !isManaged;
    const edit = () => setDialog({ kind: "edit", variable });
    return (
      <li key={name} className="row">
        <div className="grow">
          <div className="settings-variable row wrap">
            <strong className="mono">{name}</strong>
            <Value value={value} />
            {value.kind === "plain" && value.sensitive && canEdit && (
              <Button small onClick={edit}>
                {t("settings-secret-move")}
              </Button>
            )}
          </div>
          {isKnown(name) && <p className="muted small">{t("settings-known-variable", { name })}</p>}
          {isManaged && <Locked />}
        </div>
        {canEdit && (
          <>
            <IconButton icon={Pencil} label={`${t("settings-edit")}: ${name}`} onClick={edit} />
            <IconButton
              icon={Trash2}
              label={`${t("settings-remove")}: ${name}`}
              onClick={() => setDialog({ kind: "remove", name })}
            />
          </>
        )}
      </li>
    );
  };
  return (
    <div className="stack">
      {variables.length > 0 ? (
        <ul className="settings-list plain-list">{variables.map(row)}</ul>
      ) : (
        <p className="settings-empty muted">{t("settings-env-empty")}</p>
      )}
      {isOpen && (
        <div className="row wrap">
          <Button icon={Plus} onClick={() => setDialog({ kind: "edit" })}>
            {t("settings-env-add")}
          </Button>
          <Button icon={ClipboardPaste} onClick={() => paste("")}>
            {t("settings-env-paste")}
          </Button>
        </div>
      )}
      {dialog?.kind === "edit" && <VariableDialog {...shared} variable={dialog.variable} onPaste={paste} />}
      {dialog?.kind === "paste" && <PasteDialog {...shared} pasted={dialog.text} />}
      {dialog?.kind === "remove" && (
        <Confirm
          danger
          title={t("settings-env-remove-title", { name: dialog.name })}
          action={t("settings-remove")}
          onConfirm={() =>
            call("save_variables", { profile, set: [], remove: [dialog.name], keep: "keyring" })
          }
          onClose={shared.onClose}
        >
          <p>{t("settings-env-remove-about")}</p>
        </Confirm>
      )}
    </div>
  );
}
