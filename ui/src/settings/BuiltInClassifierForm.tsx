import { type ChangeEvent, type SyntheticEvent, useState } from "react";
import { type BuiltInClassifier, call } from "../backend";
import { EVAL_COMMAND } from "../classifier/BuiltInDisclosure";
import { useText } from "../i18n";
import { Button, CopyButton, Field, ProblemView, toast, useOperation } from "../kit";

/** Edits the built-in classifier's model, trusted hosts and rules. A field follows the config until it is edited. */
export function BuiltInClassifierForm({
  stored,
  onSaved,
}: {
  stored: BuiltInClassifier;
  onSaved: () => void;
}) {
  const t = useText();
  const { run, busy, problem } = useOperation(["set_built_in_options"]);
  const saved = {
    model: stored.model ?? "",
    hosts: stored.trustedHosts.join("\n"),
    rules: stored.rules.join("\n"),
  };
  const [edits, setEdits] = useState<Partial<typeof saved>>({});
  const shown = { ...saved, ...edits };
  const bind = (name: keyof typeof saved) => ({
    value: shown[name],
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      setEdits({ ...edits, [name]: event.target.value }),
  });
  const save = async () => {
    const options = {
      model: shown.model,
      trustedHosts: shown.hosts.split(/[\s,]+/),
      rules: edits.rules?.split("\n") ?? stored.rules,
    };
    await call("set_built_in_options", { options });
    onSaved();
    setEdits({});
    toast(t("classifier-saved"));
  };
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    void run(save);
  };
  return (
    <form className="stack" onSubmit={submit}>
      <Field label={t("classifier-model")} hint={t("classifier-model-hint")}>
        <input {...bind("model")} spellCheck={false} />
      </Field>
      <Field label={t("classifier-hosts")} hint={t("classifier-hosts-hint")}>
        <textarea {...bind("hosts")} rows={3} spellCheck={false} placeholder="git.example.com" />
      </Field>
      <Field label={t("classifier-rules")} hint={t("classifier-rules-hint")}>
        <textarea {...bind("rules")} rows={3} placeholder={t("classifier-rules-example")} />
      </Field>
      <ProblemView problem={problem} />
      <div className="row wrap">
        <Button type="submit" variant="primary" disabled={busy || Object.keys(edits).length === 0}>
          {t("save")}
        </Button>
        <span className="grow" />
        <span className="muted small">{t("classifier-measure")}</span>
        <code className="classifier-command">{EVAL_COMMAND}</code>
        <CopyButton text={EVAL_COMMAND} />
      </div>
    </form>
  );
}
