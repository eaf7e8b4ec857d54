import { useState } from "react";
import { call, type Keep } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge, Callout, Field, Switch, useBackendQuery } from "../kit";
import { SaveDialog } from "./SaveDialog";
import { draftOf, settle } from "./variableDraft";

const EXAMPLE = 'export ANTHROPIC_BASE_URL="https://llm.example.com"\nAPI_TIMEOUT_MS=600000';

interface Props {
  profile: string | null;
  pasted: string;
  taken: string[];
  onClose: () => void;
}

export function PasteDialog({ profile, pasted, taken, onClose }: Props) {
  const t = useText();
  const format = useFormat();
  const [text, setText] = useState(pasted);
  const [useKeyring, setUseKeyring] = useState(true);
  const { latest, problem } = useBackendQuery("parse_variables", { text });
  const leftOut = useBackendQuery("pasted_settings", { text }).latest ?? [];
  const drafts = (latest ?? []).map(draftOf);
  const save = async (keep: Keep) => {
    const found = (await call("parse_variables", { text })).map(draftOf);
    const decided = found.map((draft) => ({ ...draft, secret: draft.secret && useKeyring, decided: true }));
    await call("save_variables", { profile, set: await Promise.all(decided.map(settle)), remove: [], keep });
  };
  return (
    <SaveDialog
      wide
      title={t("settings-env-paste")}
      disabled={drafts.length === 0}
      onSave={save}
      onClose={onClose}
    >
      <Field label={t("settings-env-paste-label")} error={problem && format.text(problem.message)}>
        <textarea
          className="mono"
          rows={7}
          placeholder={EXAMPLE}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </Field>
      {leftOut.length > 0 && (
        <Callout role="status">
          <p>{t("settings-env-left-out", { names: leftOut.join(", ") })}</p>
          {leftOut.includes("apiKeyHelper") && <p>{t("settings-env-left-out-helper")}</p>}
        </Callout>
      )}
      {drafts.length > 0 && (
        <ul className="settings-list plain-list" aria-label={t("settings-env-found")}>
          {drafts.map(({ name, text, secret }) => (
            <li key={name} className="row">
              <code className="grow truncate">{secret ? name : `${name}=${text}`}</code>
              {secret && <Badge tone="accent">{t("settings-secret-word")}</Badge>}
              {taken.includes(name) && <Badge>{t("settings-env-replaces")}</Badge>}
            </li>
          ))}
        </ul>
      )}
      {drafts.some(({ secret }) => secret) && (
        <Switch
          label={t("settings-secret-keep-all")}
          hint={useKeyring ? t("settings-secret-keep-hint") : t("settings-secret-plain-hint")}
          checked={useKeyring}
          onChange={setUseKeyring}
        />
      )}
    </SaveDialog>
  );
}
