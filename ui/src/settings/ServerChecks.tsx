import { TriangleAlert } from "lucide-react";
import { useFormat, useText } from "../i18n";
import { Button, Callout, useBackendQuery } from "../kit";
import { change, settingsChanged } from "./calls";
import { Section } from "./Section";

export function ServerChecks() {
  const t = useText();
  const format = useFormat();
  const checks = useBackendQuery("server_checks", {}, settingsChanged).data;
  // The section is drawn before it has loaded. Otherwise "never ask" could appear under a pointer that aims at something else.
  const { never, betas, insists, setByPolicy } = checks ?? {};
  const choose = (ask: boolean) => change({ kind: "server_checks", ask });
  const option = (ask: boolean, label: string, hint: string) => (
    <label className="settings-choice">
      <input
        type="radio"
        name="server-checks"
        checked={checks !== undefined && ask === !never}
        onChange={() => choose(ask)}
      />
      <span>
        {label}
        <small className="muted small">{hint}</small>
      </span>
    </label>
  );
  return (
    <Section title={t("settings-checks-title")} about={t("settings-checks-about")}>
      <fieldset className="stack" disabled={!checks || setByPolicy} aria-label={t("settings-checks-title")}>
        {option(true, t("settings-checks-ask"), t("settings-checks-ask-hint"))}
        {option(false, t("settings-checks-never"), t("settings-checks-never-hint"))}
      </fieldset>
      {setByPolicy && <Callout>{t("settings-checks-by-policy")}</Callout>}
      {never && (
        <p className="muted small">
          {t("settings-checks-set-in", { setting: never.setting, source: format.text(never.source) })}
        </p>
      )}
      {betas && !never && (
        <Callout tone={insists ? "neutral" : "danger"} icon={TriangleAlert} role="status">
          <p>
            {t(insists ? "settings-checks-betas-outweighed" : "settings-checks-betas", {
              setting: betas.setting,
              source: format.text(betas.source),
            })}
          </p>
          {!insists && !setByPolicy && (
            <div>
              <Button small onClick={() => choose(true)}>
                {t("settings-checks-ask-anyway")}
              </Button>
            </div>
          )}
        </Callout>
      )}
    </Section>
  );
}
