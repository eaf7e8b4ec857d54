import { useId, useState } from "react";
import { call, type Keep, type Variable } from "../backend";
import { useText } from "../i18n";
import { Field, Switch } from "../kit";
import { isKnown, KNOWN } from "./knownVariables";
import { SaveDialog } from "./SaveDialog";
import { draftOf, EMPTY, keepsSecret, settle, useIsSecret } from "./variableDraft";

interface Props {
  profile: string | null;
  /** This is left out to add a new variable. */
  variable?: Variable;
  taken: string[];
  /** This is called when whole assignments are pasted into the name field. */
  onPaste: (text: string) => void;
  onClose: () => void;
}

export function VariableDialog({ profile, variable, taken, onPaste, onClose }: Props) {
  const t = useText();
  const suggestions = useId();
  const [draft, setDraft] = useState(variable ? draftOf(variable) : EMPTY);
  const secret = useIsSecret(draft);
  const name = draft.name.trim();
  const save = async (keep: Keep) => {
    const remove = variable && variable.name !== name ? [variable.name] : [];
    await call("save_variables", { profile, set: [await settle(draft)], remove, keep });
  };
  const value = {
    className: "mono",
    value: draft.text,
    placeholder: keepsSecret(draft) ? t("settings-secret-unchanged") : undefined,
    "data-autofocus": variable && true,
    onChange: ({ target }: { target: { value: string } }) => setDraft({ ...draft, text: target.value }),
  };
  return (
    <SaveDialog
      title={variable ? t("settings-env-edit") : t("settings-env-add")}
      disabled={!name}
      onSave={save}
      onClose={onClose}
    >
      <Field
        label={t("settings-name")}
        hint={isKnown(name) && t("settings-known-variable", { name })}
        error={name !== variable?.name && taken.includes(name) && t("settings-env-replaces-it")}
      >
        <input
          className="mono"
          list={suggestions}
          value={draft.name}
          onChange={(event) => setDraft({ ...draft, name: event.target.value })}
          onPaste={(event) => {
            const text = event.clipboardData.getData("text/plain");
            if (/[=:]/.test(text)) onPaste(text);
          }}
        />
      </Field>
      <datalist id={suggestions}>
        {KNOWN.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field label={t("settings-value")}>
        {name.endsWith("_HEADERS") || draft.text.includes("\n") ? (
          <textarea rows={3} {...value} />
        ) : (
          <input type={secret ? "password" : "text"} {...value} />
        )}
      </Field>
      <Switch
        label={t("settings-secret-keep")}
        hint={secret ? t("settings-secret-keep-hint") : t("settings-secret-plain-hint")}
        checked={secret}
        onChange={(secret) => setDraft({ ...draft, secret, decided: true })}
        disabled={draft.kept && !draft.text}
      />
    </SaveDialog>
  );
}
