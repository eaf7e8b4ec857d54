import { useId, useState } from "react";
import { call, type FallbackClassifier } from "../backend";
import { BuiltInDisclosure } from "../classifier/BuiltInDisclosure";
import { useText } from "../i18n";
import { attempt, Confirm, ProblemView, useBackendQuery } from "../kit";
import { useIsLocked } from "../state";
import { BuiltInClassifierForm } from "./BuiltInClassifierForm";
import { Locked } from "./Locked";
import { Section } from "./Section";

export function ClassifierSettings() {
  const t = useText();
  const id = useId();
  const [confirming, setConfirming] = useState(false);
  const { data, problem, reload } = useBackendQuery(
    "classifier_settings",
    {},
    (event) => event.kind === "settings_changed",
  );
  const isLocked = useIsLocked();
  const choose = (classifier: FallbackClassifier) => call("choose_classifier", { classifier }).then(reload);
  if (!data) return <ProblemView problem={problem} onRetry={reload} />;
  return (
    <Section title={t("classifier-title")} about={t("classifier-intro")}>
      <fieldset
        className="stack"
        disabled={isLocked("fallbackClassifier")}
        role="radiogroup"
        aria-label={t("classifier-title")}
      >
        <Choice
          name={id}
          label={t("classifier-claude-code")}
          hint={t("classifier-claude-code-hint")}
          checked={data.chosen === "claude-code"}
          onChange={() => void attempt(choose("claude-code"))}
        />
        <Choice
          name={id}
          label={t("classifier-built-in")}
          hint={t("classifier-built-in-hint")}
          checked={data.chosen === "built-in"}
          disabled={data.obstacle !== null}
          onChange={() => setConfirming(true)}
        />
      </fieldset>
      {isLocked("fallbackClassifier") && <Locked />}
      <ProblemView problem={data.obstacle} />
      {data.chosen === "built-in" && (
        <fieldset disabled={isLocked("builtInClassifier")} className="stack">
          {isLocked("builtInClassifier") && <Locked />}
          <BuiltInClassifierForm stored={data.options} onSaved={reload} />
        </fieldset>
      )}
      {confirming && (
        <Confirm
          title={t("classifier-confirm-title")}
          action={t("classifier-confirm")}
          onConfirm={() => choose("built-in")}
          onClose={() => setConfirming(false)}
        >
          <BuiltInDisclosure />
        </Confirm>
      )}
    </Section>
  );
}

interface ChoiceProps {
  name: string;
  label: string;
  hint: string;
  checked: boolean;
  disabled?: boolean;
  onChange: () => void;
}

function Choice({ label, hint, ...input }: ChoiceProps) {
  return (
    <label className="classifier-choice">
      <input type="radio" {...input} />
      <span>
        {label}
        <small className="muted small">{hint}</small>
      </span>
    </label>
  );
}
