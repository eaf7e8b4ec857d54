import { ExternalLink } from "lucide-react";
import type { FormEvent } from "react";
import { type Answer, type Elicitation, type FormField, type JsonValue, openLink } from "../backend";
import { useText } from "../i18n";
import { attempt, Button, Field, Select, Switch, Visible } from "../kit";
import { useRetainedState } from "../state";

type Values = Record<string, JsonValue>;

/** Shows an MCP server's own question, which is a form or a page to visit. */
export function ElicitationForm(props: Elicitation & { ask: string; answer: (answer: Answer) => void }) {
  const t = useText();
  const { message, url, fields, ask, answer } = props;
  const [typed = {}, setTyped] = useRetainedState<Values>(`values ${ask}`);
  const valueOf = (field: FormField) =>
    Object.hasOwn(typed, field.name)
      ? (typed[field.name] ?? null)
      : (field.default ?? (field.takes.kind === "yes_or_no" ? false : null));
  const submit = (event: FormEvent) => {
    event.preventDefault();
    const given = fields.filter((field) => valueOf(field) !== null && valueOf(field) !== "");
    const values = given.map(
      (field) =>
        [field.name, field.takes.kind === "number" ? Number(valueOf(field)) : valueOf(field)] as const,
    );
    answer({ kind: "fill", values: Object.fromEntries(values) });
  };
  return (
    <form className="ask-form" onSubmit={submit}>
      <div className="ask-body stack">
        <p className="long-text">{message}</p>
        {url && (
          <p className="code-block mono">
            <Visible text={url} />
          </p>
        )}
        {fields.map((field) => (
          <Input
            key={field.name}
            field={field}
            value={valueOf(field)}
            onChange={(value) => setTyped({ ...typed, [field.name]: value })}
          />
        ))}
      </div>
      <div className="row wrap">
        {url && (
          <Button
            data-autofocus
            variant="primary"
            icon={ExternalLink}
            onClick={() => void attempt(openLink(url))}
          >
            {t("ask-open-page")}
          </Button>
        )}
        <Button data-autofocus type="submit" variant={url ? "default" : "primary"}>
          {url ? t("ask-page-done") : t("ask-answer")}
        </Button>
        <Button onClick={() => answer({ kind: "deny", reason: "" })}>{t("ask-decline")}</Button>
      </div>
    </form>
  );
}

function Input({
  field,
  value,
  onChange,
}: {
  field: FormField;
  value: JsonValue;
  onChange: (value: JsonValue) => void;
}) {
  const { title, description, required, takes } = field;
  const text = typeof value === "string" || typeof value === "number" ? String(value) : "";
  if (takes.kind === "yes_or_no")
    return <Switch label={title} hint={description} checked={value === true} onChange={onChange} />;
  if (takes.kind === "choice" && takes.many) {
    const chosen = Array.isArray(value) ? value : [];
    return (
      <div role="group" aria-label={title}>
        <span className="field-label">{title}</span>
        {takes.options.map(([option, label]) => (
          <label key={option} className="choice">
            <input
              type="checkbox"
              checked={chosen.includes(option)}
              onChange={({ target }) =>
                onChange(target.checked ? [...chosen, option] : chosen.filter((other) => other !== option))
              }
            />
            {label}
          </label>
        ))}
      </div>
    );
  }
  return (
    <Field label={title} hint={description}>
      {takes.kind === "choice" ? (
        <Select
          required={required}
          value={text}
          options={[["", ""] as const, ...takes.options].map(([value, label]) => ({ value, label }))}
          onChange={onChange}
        />
      ) : (
        <input
          required={required}
          value={text}
          {...(takes.kind === "number" && {
            type: "number",
            step: takes.whole ? 1 : "any",
            min: takes.min ?? undefined,
            max: takes.max ?? undefined,
          })}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}
