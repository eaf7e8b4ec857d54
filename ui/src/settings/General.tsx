import { CircleCheck } from "lucide-react";
import { useState } from "react";
import type { SettingsView } from "../backend";
import { Badge, Button, Field, ProblemView, Select, useCall } from "../kit";
import { change, settingsChanged } from "./calls";
import { Revocable, Section } from "./Section";
import { useText } from "./text";

const options = <Value extends string>(labels: Record<Value, string>) =>
  Object.entries<string>(labels).map(([value, label]) => ({ value: value as Value, label }));

export function General({ view }: { view: SettingsView }) {
  const t = useText().general;
  return (
    <>
      <Section title={t.window}>
        <div className="settings-columns three">
          <Field label={t.language}>
            <Select
              value={view.language}
              options={options({ system: t.system, en: "English", de: "Deutsch" })}
              onChange={(value) => change({ kind: "language", value })}
            />
          </Field>
          <Field label={t.theme}>
            <Select
              value={view.theme}
              options={options({ system: t.system, light: t.light, dark: t.dark })}
              onChange={(value) => change({ kind: "theme", value })}
            />
          </Field>
          <Field label={t.notifications}>
            <Select
              value={view.notifications}
              options={options(t.notify)}
              onChange={(value) => change({ kind: "notifications", value })}
            />
          </Field>
        </div>
      </Section>
      <ClaudePath key={view.claudePath} saved={view.claudePath ?? ""} />
      <Section title={t.trusted} about={t.trustedAbout}>
        <Revocable
          items={view.trustedFolders.map((name) => ({ name }))}
          empty={t.trustedEmpty}
          action={t.revoke}
          onRevoke={(folder) => change({ kind: "distrust", folder })}
        />
      </Section>
      <Section title={t.file} about={t.fileAbout}>
        <code>{view.path}</code>
      </Section>
    </>
  );
}

function ClaudePath({ saved }: { saved: string }) {
  const all = useText();
  const t = all.general;
  const [typed, setTyped] = useState(saved);
  const { data, problem, reload } = useCall("installed_claude", {}, settingsChanged);
  return (
    <Section title="Claude Code" about={t.claudeAbout}>
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          change({ kind: "claude_path", path: typed });
        }}
      >
        <input
          className="mono grow"
          aria-label={t.claudePath}
          placeholder={t.claudeSearched}
          spellCheck={false}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Button type="submit">{all.save}</Button>
      </form>
      <ProblemView problem={problem} onRetry={reload} />
      {data && (
        <p className="row wrap" role="status">
          <Badge tone="ok" icon={CircleCheck}>
            {t.version(data.version)}
          </Badge>
          {data.path !== saved && <code className="muted">{data.path}</code>}
        </p>
      )}
    </Section>
  );
}
