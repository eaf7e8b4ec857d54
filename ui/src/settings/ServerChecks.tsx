import { TriangleAlert } from "lucide-react";
import { useFormat } from "../i18n";
import { Button, Callout, useCall } from "../kit";
import { change, settingsChanged } from "./calls";
import { Section } from "./Section";
import { useText } from "./text";

export function ServerChecks() {
  const t = useText().checks;
  const format = useFormat();
  const checks = useCall("server_checks", {}, settingsChanged).data;
  // Drawn before it has loaded, or "never ask" would appear under a pointer that aims at something below.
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
    <Section title={t.title} about={t.about}>
      <fieldset className="stack" disabled={!checks || setByPolicy} aria-label={t.title}>
        {option(true, t.ask, t.askHint)}
        {option(false, t.never, t.neverHint)}
      </fieldset>
      {setByPolicy && <Callout>{t.byPolicy}</Callout>}
      {never && <p className="muted small">{t.setIn(never.setting, format.text(never.source))}</p>}
      {betas && !never && (
        <Callout tone={insists ? "neutral" : "danger"} icon={TriangleAlert} role="status">
          <p>{(insists ? t.betasOutweighed : t.betas)(betas.setting, format.text(betas.source))}</p>
          {!insists && !setByPolicy && (
            <div>
              <Button small onClick={() => choose(true)}>
                {t.askAnyway}
              </Button>
            </div>
          )}
        </Callout>
      )}
    </Section>
  );
}
