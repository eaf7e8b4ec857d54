// Imports a profile that someone has shared, once the user has seen what it would do.

import { FileInput, TriangleAlert } from "lucide-react";
import { useRef, useState } from "react";
import { call, type Keep, type SettingValue, type SharedProfile, type Variable } from "../backend";
import { useText } from "../i18n";
import { attempt, Button, Callout, Field, WithCode } from "../kit";
import { SaveDialog } from "./SaveDialog";
import { PlainValue } from "./Value";

/** This is one byte more than the service accepts, so that the service refuses a larger file with its own message. */
const MAX_READ_BYTES = (1 << 20) + 1;

/** A shared file has this in place of a command, or the end of a URL, that was not ticked. */
const LEFT_OUT = "…";

export function ImportProfile() {
  const t = useText();
  const picker = useRef<HTMLInputElement>(null);
  const [shared, setShared] = useState<SharedProfile>();
  const read = async (file: File) =>
    setShared(
      await call("read_shared_profile", {
        name: file.name,
        text: await file.slice(0, MAX_READ_BYTES).text(),
      }),
    );
  return (
    <>
      <Button icon={FileInput} variant="quiet" onClick={() => picker.current?.click()}>
        {t("settings-profiles-import")}
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) void attempt(read(file).finally(() => (target.value = "")));
        }}
      />
      {shared && <Consent shared={shared} onClose={() => setShared(undefined)} />}
    </>
  );
}

function Consent({ shared: { form, host, env }, onClose }: { shared: SharedProfile; onClose: () => void }) {
  const t = useText();
  const { credential } = form;
  const [name, setName] = useState(form.name);
  const [baseUrl, setBaseUrl] = useState(form.baseUrl);
  const [command, setCommand] = useState("command" in credential ? credential.command : "");
  const [typed, setTyped] = useState<Record<string, string>>({});
  const filled = (key: string, value: SettingValue): SettingValue =>
    value.kind === "new_secret" ? { ...value, text: typed[key] ?? "" } : value;
  const fillAll = (group: string, entries: Variable[]) =>
    entries.map(({ name, value }) => ({ name, value: filled(group + name, value) }));
  const whole = {
    ...form,
    name,
    baseUrl,
    credential: {
      ...credential,
      ...("value" in credential && { value: filled("", credential.value) }),
      ...("command" in credential && { command }),
    },
    headers: fillAll("header ", form.headers),
  };
  const save = (keep: Keep) => call("import_profile", { form: whole, env: fillAll("variable ", env), keep });

  const entry = (key: string, label: string, value: SettingValue) =>
    value.kind === "plain" ? (
      <div key={key} className="row wrap">
        <PlainValue text={label} /> = <PlainValue text={value.text} />
      </div>
    ) : (
      <Field key={key} label={label} hint={t("settings-import-own-secret")}>
        <input
          type="password"
          required
          value={typed[key] ?? ""}
          onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
        />
      </Field>
    );
  const group = (title: string, prefix: string, entries: Variable[]) =>
    entries.length > 0 && (
      <section className="stack">
        <h3>{title}</h3>
        {entries.map(({ name, value }) => entry(prefix + name, name, value))}
      </section>
    );
  return (
    <SaveDialog
      wide
      title={t("settings-import-title")}
      action={t("settings-import-action")}
      onSave={save}
      onClose={onClose}
    >
      <Callout icon={TriangleAlert}>
        <p>
          <WithCode text={t("settings-import-host", { host: host ?? "?", credential: credential.kind })} />
        </p>
      </Callout>
      <Field label={t("settings-name")}>
        <input value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
      {form.baseUrl.includes(LEFT_OUT) && (
        <Field label={t("settings-import-url")} hint={t("settings-import-left-out")}>
          <input required value={baseUrl} onChange={({ target }) => setBaseUrl(target.value)} />
        </Field>
      )}
      {"value" in credential &&
        entry("", t("settings-profiles-credential-kind", { kind: credential.kind }), credential.value)}
      {"command" in credential && credential.command === LEFT_OUT && (
        <Field label={t("settings-import-command")} hint={t("settings-import-left-out")}>
          <input required value={command} onChange={({ target }) => setCommand(target.value)} />
        </Field>
      )}
      {"command" in credential && credential.command !== LEFT_OUT && (
        <section className="stack">
          <h3>{t("settings-import-command")}</h3>
          <PlainValue text={credential.command} />
        </section>
      )}
      {group(t("settings-import-headers"), "header ", form.headers)}
      {group(t("settings-import-variables"), "variable ", env)}
    </SaveDialog>
  );
}
