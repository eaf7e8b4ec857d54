import { useState } from "react";
import { useText } from "../i18n";
import { Button, ProblemView, useBackendQuery } from "../kit";
import { settingsChanged } from "./calls";
import { ClassifierSettings } from "./ClassifierSettings";
import { Consents } from "./Consents";
import { EffectiveSettings } from "./EffectiveSettings";
import { General } from "./General";
import { Profiles } from "./Profiles";
import { SandboxChoices } from "./SandboxChoices";
import { Section } from "./Section";
import { ServerChecks } from "./ServerChecks";
import { StaleSessions } from "./StaleSessions";
import { Variables } from "./Variables";
import "./settings.css";

const PARTS = ["gateways", "variables", "effective", "classifier", "general"] as const;

export default function Page() {
  const t = useText();
  const [part, setPart] = useState<(typeof PARTS)[number]>("gateways");
  // While the file is broken the last good view stays, so that an open form keeps what was typed.
  const { data, problem, reload } = useBackendQuery("settings_view", {}, settingsChanged);
  const [view, setView] = useState(data);
  if (data && data !== view) setView(data);
  return (
    <div className="page stack settings">
      <h1>{t("settings-title")}</h1>
      <nav className="settings-parts row wrap" aria-label={t("settings-title")}>
        {PARTS.map((name) => (
          <Button key={name} variant="quiet" aria-pressed={name === part} onClick={() => setPart(name)}>
            {t("settings-part", { name })}
          </Button>
        ))}
      </nav>
      <ProblemView problem={problem} onRetry={reload} />
      <StaleSessions />
      {view && part === "gateways" && (
        <>
          <Profiles profiles={view.profiles} />
          <Consents view={view} />
          <SandboxChoices view={view} />
        </>
      )}
      {view && part === "variables" && (
        <>
          <ServerChecks />
          <Section title={t("settings-env-title")} about={t("settings-env-about")}>
            <Variables profile={null} variables={view.env} />
          </Section>
        </>
      )}
      {view && part === "effective" && <EffectiveSettings trustedFolders={view.trustedFolders} />}
      {view && part === "classifier" && <ClassifierSettings />}
      {view && part === "general" && <General view={view} />}
    </div>
  );
}
