import { Plus, X } from "lucide-react";
import { useState } from "react";
import { call, type Keep, type ProfileCredential, type ProfileForm, type Provider } from "../backend";
import { useText } from "../i18n";
import { Button, Field, IconButton, Select, Switch } from "../kit";
import { useIsLocked } from "../state";
import { PROVIDERS } from "./providers";
import { SaveDialog } from "./SaveDialog";
import { type Draft, draftOf, EMPTY, keepsSecret, settle, useIsSecret } from "./variableDraft";

const KINDS = ["key", "token", "command", "none"] as const;
const NEW: ProfileForm = {
  name: "",
  provider: "anthropic",
  baseUrl: "",
  credential: { kind: "key", value: { kind: "new_secret", text: "" } },
  headers: [],
  model: "",
};

export function ProfileDialog({ previous, onClose }: { previous?: ProfileForm; onClose: () => void }) {
  const t = useText();
  // In a managed profile the user can change only the credential.
  const locked = useIsLocked()("profiles", previous?.name ?? "");
  const [form, setForm] = useState(previous ?? NEW);
  const { credential: before } = form;
  const [kind, setKind] = useState(locked && before.kind === "none" ? "key" : before.kind);
  const [secret, setSecret] = useState(
    "value" in before ? draftOf({ name: "", value: before.value }) : EMPTY,
  );
  const [command, setCommand] = useState("command" in before ? before.command : "");
  const [headers, setHeaders] = useState(() => (locked ? [] : form.headers.map(draftOf)));

  const credential = async (): Promise<ProfileCredential> => {
    if (kind === "none") return { kind };
    if (kind === "command") return { kind, command };
    return { kind, value: (await settle({ ...secret, secret: true, decided: true })).value };
  };
  const save = async (keep: Keep) => {
    const filled = await Promise.all(headers.filter(({ name, text }) => name || text).map(settle));
    const whole = { ...form, credential: await credential(), headers: filled };
    if (previous) await call("edit_profile", { shown: previous, form: whole, keep });
    else await call("save_profile", { previous: null, form: whole, keep });
  };
  const input = (key: "name" | "baseUrl" | "model", placeholder?: string) => (
    <input
      disabled={locked}
      value={form[key]}
      placeholder={placeholder}
      onChange={(event) => setForm({ ...form, [key]: event.target.value })}
    />
  );
  const endsInV1 = form.provider === "anthropic" && /\/v1(\/messages)?\/*\s*$/.test(form.baseUrl);
  return (
    <SaveDialog
      wide
      title={previous ? t("settings-profiles-edit") : t("settings-profiles-add")}
      onSave={save}
      onClose={onClose}
    >
      <div className="settings-columns">
        <Field label={t("settings-name")}>{input("name")}</Field>
        <Field
          label={t("settings-profiles-provider")}
          hint={t("settings-profiles-provider-hint", { provider: form.provider })}
        >
          <Select
            disabled={locked}
            value={form.provider}
            options={Object.entries(PROVIDERS).map(([value, label]) => ({ value: value as Provider, label }))}
            onChange={(provider) => setForm({ ...form, provider })}
          />
        </Field>
        <Field
          label={t("settings-profiles-base-url")}
          hint={t("settings-profiles-base-url-hint")}
          error={endsInV1 && t("settings-profiles-ends-in-v1")}
        >
          {input("baseUrl", "https://llm.example.com")}
        </Field>
        <Field label={t("settings-profiles-model")} hint={t("settings-profiles-model-hint")}>
          {input("model")}
        </Field>
        <Field
          label={t("settings-profiles-credential")}
          hint={t("settings-profiles-credential-hint", { kind })}
        >
          <Select
            value={kind}
            options={KINDS.map((value) => ({
              value,
              label: t("settings-profiles-credential-kind", { kind: value }),
            }))}
            onChange={setKind}
          />
        </Field>
        {kind === "command" && (
          <Field label={t("settings-profiles-credential-kind", { kind: "command" })}>
            <input className="mono" value={command} onChange={(event) => setCommand(event.target.value)} />
          </Field>
        )}
        {(kind === "key" || kind === "token") && (
          <Field
            label={t("settings-profiles-credential-kind", { kind })}
            hint={t("settings-profiles-secret-hint")}
          >
            <input
              type="password"
              value={secret.text}
              placeholder={keepsSecret(secret) ? t("settings-secret-unchanged") : undefined}
              onChange={(event) => setSecret({ ...secret, text: event.target.value })}
            />
          </Field>
        )}
      </div>
      {headers.map((header, index) => (
        <Header
          key={index}
          header={header}
          onChange={(changed) =>
            setHeaders(headers.flatMap((old) => (old === header ? (changed ?? []) : old)))
          }
        />
      ))}
      <div hidden={locked}>
        <Button small icon={Plus} onClick={() => setHeaders([...headers, { ...EMPTY }])}>
          {t("settings-profiles-add-header")}
        </Button>
      </div>
    </SaveDialog>
  );
}

function Header({ header, onChange }: { header: Draft; onChange: (header: Draft | null) => void }) {
  const t = useText();
  const secret = useIsSecret(header);
  return (
    <div className="row wrap">
      <input
        className="mono grow"
        aria-label={t("settings-profiles-header-name")}
        placeholder={t("settings-profiles-header-name")}
        value={header.name}
        onChange={(event) => onChange({ ...header, name: event.target.value })}
      />
      <input
        className="mono grow"
        type={secret ? "password" : "text"}
        aria-label={t("settings-profiles-header-value")}
        placeholder={
          keepsSecret(header) ? t("settings-secret-unchanged") : t("settings-profiles-header-value")
        }
        value={header.text}
        onChange={(event) => onChange({ ...header, text: event.target.value })}
      />
      <Switch
        label={t("settings-secret-word")}
        checked={secret}
        disabled={header.kept && !header.text}
        onChange={(secret) => onChange({ ...header, secret, decided: true })}
      />
      <IconButton icon={X} label={t("settings-profiles-remove-header")} onClick={() => onChange(null)} />
    </div>
  );
}
