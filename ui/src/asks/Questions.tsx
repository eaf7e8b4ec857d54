import { type FormEvent, Fragment, useId } from "react";
import type { Answer, Question } from "../backend";
import { useText } from "../i18n";
import { Badge, Button, Visible } from "../kit";
import { type Reply, usePartialAnswer } from "./partialAnswers";

const NONE: Reply = { labels: [], own: "" };
const wordsOf = ({ labels, own }: Reply = NONE) => [...labels, own.trim()].filter(Boolean).join(", ");

export function Questions({
  session,
  ask,
  questions,
  answer,
}: {
  session: string;
  ask: string;
  questions: Question[];
  answer: (answer: Answer) => void;
}) {
  const t = useText();
  const [{ replies = {} }, change] = usePartialAnswer(session, ask);
  const complete = questions.every((_, index) => wordsOf(replies[index]));
  const submit = (event: FormEvent) => {
    event.preventDefault();
    const answers = Object.fromEntries(
      questions.map(({ question }, index) => [question, wordsOf(replies[index])]),
    );
    answer({ kind: "choose", answers });
  };
  return (
    <form className="ask-form" onSubmit={submit}>
      <div className="ask-body stack">
        {questions.map((question, index) => (
          <OneQuestion
            key={index}
            question={question}
            reply={replies[index] ?? NONE}
            onChange={(reply) => change({ replies: { ...replies, [index]: reply } })}
          />
        ))}
      </div>
      <div className="row">
        <Button type="submit" variant="primary" disabled={!complete}>
          {t("ask-answer")}
        </Button>
        <Button onClick={() => answer({ kind: "deny", reason: "" })}>{t("ask-skip")}</Button>
      </div>
    </form>
  );
}

interface Props {
  question: Question;
  reply: Reply;
  onChange: (reply: Reply) => void;
}

function OneQuestion({ question: { question, header, multiSelect, options }, reply, onChange }: Props) {
  const t = useText();
  const id = useId();
  const choose = (label: string, chosen: boolean) => {
    const others = reply.labels.filter((other) => other !== label);
    onChange(
      multiSelect ? { ...reply, labels: chosen ? [...others, label] : others } : { labels: [label], own: "" },
    );
  };
  return (
    // WebKit lays a fieldset's legend out wrongly here at first, and moves the options under the first click.
    <div className="ask-question" role="group" aria-labelledby={id}>
      <p id={id}>
        {header && <Badge>{header}</Badge>} {question}
      </p>
      {options.map(({ label, description, preview }, position) => (
        <Fragment key={position}>
          {" "}
          <label className="choice">
            <input
              data-autofocus={position === 0 || undefined}
              type={multiSelect ? "checkbox" : "radio"}
              name={id}
              checked={reply.labels.includes(label)}
              onChange={(event) => choose(label, event.target.checked)}
            />
            <span>
              {label}
              <small className="muted small">{description}</small>
            </span>
          </label>
          {preview && (
            <pre
              className="code-block ask-preview"
              role="figure"
              aria-label={t("ask-preview", { option: label })}
            >
              <Visible text={preview} />
            </pre>
          )}
        </Fragment>
      ))}
      <input
        className="ask-own"
        aria-label={t("ask-own-answer")}
        placeholder={t("ask-own-answer")}
        value={reply.own}
        onChange={(event) => onChange({ labels: multiSelect ? reply.labels : [], own: event.target.value })}
      />
    </div>
  );
}
