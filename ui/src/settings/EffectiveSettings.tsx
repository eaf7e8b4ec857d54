import { FolderOpen, KeyRound } from "lucide-react";
import { useState } from "react";
import { useShallow } from "zustand/shallow";
import type { EffectiveValues, LayerValue } from "../backend";
import { useFormat, useText } from "../i18n";
import { attempt, Badge, Button, Callout, ProblemView, Select, useBackendQuery } from "../kit";
import { pickFolder, useApp } from "../state";
import { settingsChanged } from "./calls";
import { ProfilePicker } from "./ProfilePicker";
import { PROVIDERS } from "./providers";
import { Section } from "./Section";
import { PlainValue } from "./Value";

interface Choice {
  folder: string | null;
  profile: string | null;
}

function ofSelectedSession(): Choice {
  const { sessions, selected } = useApp.getState();
  const session = sessions.get(selected ?? "");
  return session && !session.rehearsal
    ? { folder: session.folder, profile: session.profile }
    : { folder: null, profile: null };
}

export function EffectiveSettings({ trustedFolders }: { trustedFolders: string[] }) {
  const t = useText();
  const [choice, setChoice] = useState(ofSelectedSession);
  const used = useApp(
    useShallow((app) =>
      [...app.sessions.values()].flatMap(({ rehearsal, folder }) => (rehearsal ? [] : folder)),
    ),
  );
  const { latest, problem } = useBackendQuery("effective_values", choice, settingsChanged);
  const folders = [...new Set([choice.folder ?? [], trustedFolders, used].flat())].sort();
  const choose = (folder: string | null) => setChoice({ ...choice, folder });
  const browse = async () => choose((await attempt(pickFolder())) ?? choice.folder);
  return (
    <Section title={t("settings-effective-title")} about={t("settings-effective-about")}>
      <div className="row wrap">
        <Select
          className="settings-folder"
          label={t("settings-effective-folder")}
          value={choice.folder}
          options={[
            { value: null, label: t("settings-effective-no-folder") },
            ...folders.map((value) => ({ value, label: value })),
          ]}
          onChange={choose}
        />
        <Button icon={FolderOpen} onClick={() => void browse()}>
          {t("settings-effective-browse")}
        </Button>
        <ProfilePicker value={choice.profile} onChange={(profile) => setChoice({ ...choice, profile })} />
      </div>
      <ProblemView problem={problem} />
      {latest && <Values values={latest} />}
    </Section>
  );
}

function Values({
  values: { trusted, provider, gateway, offSwitch, variables },
}: {
  values: EffectiveValues;
}) {
  const t = useText();
  const format = useFormat();
  const line = ({ value, source }: LayerValue, index: number) => (
    <div key={index} className={index > 0 ? "settings-overridden muted small" : undefined}>
      {index > 0 && `${t("settings-effective-overrides")} `}
      {value === null ? (
        <Badge icon={KeyRound}>{t("settings-secret-word")}</Badge>
      ) : (
        <PlainValue text={value} />
      )}{" "}
      <span className="muted">{t("settings-effective-from", { source: format.text(source) })}</span>
    </div>
  );
  return (
    <>
      {!trusted && <Callout>{t("settings-effective-untrusted")}</Callout>}
      <Callout tone="accent" role="status">
        <p>
          {gateway
            ? t("settings-effective-through", { gateway })
            : t("settings-effective-direct", { provider: PROVIDERS[provider] })}{" "}
          {offSwitch
            ? t("settings-effective-checks-off", {
                setting: offSwitch.setting,
                source: format.text(offSwitch.source),
              })
            : t("settings-effective-checks-on")}
        </p>
      </Callout>
      {variables.length === 0 ? (
        <p className="settings-empty muted">{t("settings-effective-empty")}</p>
      ) : (
        <dl className="settings-list">
          {variables.map(({ name, layers }) => (
            <div key={name} className="settings-effective">
              <dt className="mono">{name}</dt>
              <dd>{layers.map(line)}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}
