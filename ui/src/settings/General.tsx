import { CircleCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { SettingsView } from "../backend";
import { LANGUAGES, nameOf, useText } from "../i18n";
import { Badge, Button, Field, ProblemView, Select, useBackendQuery } from "../kit";
import { useConnection, useIsLocked } from "../state";
import { change, settingsChanged } from "./calls";
import { Locked } from "./Locked";
import { Revocable, Section } from "./Section";

const options = <Value extends string>(labels: Record<Value, string>) =>
  Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));

const LANGUAGE_NAMES = Object.fromEntries(LANGUAGES.map((language) => [language, nameOf(language)]));

export function General({ view }: { view: SettingsView }) {
  const t = useText();
  const isLocal = useConnection((link) => link.host === null);
  return (
    <>
      <Section title={t("settings-general-window")}>
        <div className="settings-columns">
          <Choice name="language" label={t("settings-general-language")}>
            <Select
              value={view.language}
              options={options({ system: t("settings-general-system"), ...LANGUAGE_NAMES })}
              onChange={(value) => change({ kind: "language", value })}
            />
          </Choice>
          <Choice name="theme" label={t("settings-general-theme")}>
            <Select
              value={view.theme}
              options={options({
                system: t("settings-general-system"),
                light: t("settings-general-light"),
                dark: t("settings-general-dark"),
              })}
              onChange={(value) => change({ kind: "theme", value })}
            />
          </Choice>
          <Choice name="notifications" label={t("settings-general-notifications")}>
            <Select
              value={view.notifications}
              options={options({
                all: t("settings-general-notify-all"),
                held: t("settings-general-notify-held"),
                off: t("settings-general-notify-off"),
              })}
              onChange={(value) => change({ kind: "notifications", value })}
            />
          </Choice>
          <Choice name="steps" label={t("settings-general-steps")}>
            <Select
              value={view.steps}
              options={options({
                folded: t("settings-general-steps-folded"),
                all: t("settings-general-steps-all"),
              })}
              onChange={(value) => change({ kind: "steps", value })}
            />
          </Choice>
          <Choice name="titles" label={t("settings-general-titles")}>
            <Select
              value={view.titles}
              options={options({
                generated: t("settings-general-titles-generated"),
                "first-message": t("settings-general-titles-first-message"),
              })}
              onChange={(value) => change({ kind: "titles", value })}
            />
          </Choice>
          {isLocal && (
            <Choice name="editor" label={t("settings-general-editor")}>
              <input
                key={view.editor}
                className="mono"
                spellCheck={false}
                placeholder={t("settings-general-editor-default")}
                defaultValue={view.editor ?? ""}
                onBlur={({ target }) =>
                  target.value !== (view.editor ?? "") && change({ kind: "editor", command: target.value })
                }
                onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
              />
            </Choice>
          )}
          {isLocal && (
            <Choice name="keepRunning" label={t("settings-general-closing")}>
              <Select
                value={view.keepRunning}
                options={options({
                  ask: t("settings-general-closing-ask"),
                  always: t("settings-general-closing-always"),
                  never: t("settings-general-closing-never"),
                })}
                onChange={(value) => change({ kind: "keep_running", value })}
              />
            </Choice>
          )}
        </div>
      </Section>
      <ClaudePath key={view.claudePath} saved={view.claudePath ?? ""} />
      <Section title={t("settings-general-trusted")} about={t("settings-general-trusted-about")}>
        <Revocable
          list="trustedFolders"
          items={view.trustedFolders.map((name) => ({ name }))}
          empty={t("settings-general-trusted-empty")}
          action={t("settings-general-revoke")}
          onRevoke={(folder) => change({ kind: "distrust", folder })}
        />
      </Section>
      <Section title={t("settings-general-file")} about={t("settings-general-file-about")}>
        <code>{view.path}</code>
      </Section>
    </>
  );
}

/** `name` is the config's key. */
function Choice({ name, label, children }: { name: string; label: string; children: ReactNode }) {
  const locked = useIsLocked()(name);
  return (
    <fieldset className="contents" disabled={locked}>
      <Field label={label} hint={locked && <Locked />}>
        {children}
      </Field>
    </fieldset>
  );
}

function ClaudePath({ saved }: { saved: string }) {
  const t = useText();
  const [typed, setTyped] = useState(saved);
  const locked = useIsLocked()("claudePath");
  const { data, problem, reload } = useBackendQuery("installed_claude", {}, settingsChanged);
  return (
    <Section title="Claude Code" about={t("settings-general-claude-about")}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          change({ kind: "claude_path", path: typed });
        }}
      >
        <input
          className="mono grow"
          aria-label={t("settings-general-claude-path")}
          placeholder={t("settings-general-claude-searched")}
          spellCheck={false}
          disabled={locked}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        {locked ? <Locked /> : <Button type="submit">{t("save")}</Button>}
      </form>
      <ProblemView problem={problem} onRetry={reload} />
      {data && (
        <p className="row wrap" role="status">
          <Badge tone="ok" icon={CircleCheck}>
            {t("settings-general-version", { version: data.version })}
          </Badge>
          {data.path !== saved && <code className="muted">{data.path}</code>}
        </p>
      )}
    </Section>
  );
}
