import { Sparkles } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { call, type Description, type PullRequestTarget } from "../backend";
import { useText } from "../i18n";
import { Button, Confirm, Field, ProblemView, Select, useOperation } from "../kit";
import { retainedState, useRetainedState } from "../state";
import "./pulls.css";

const EMPTY: Description = { title: "", text: "" };

export interface PullRequestForm {
  /** The branch's last commit as the user saw it. */
  commit: string;
  needsPush: boolean;
  targets: PullRequestTarget[];
}

export function CreateDialog({
  session,
  form,
  onClose,
}: {
  session: string;
  form: PullRequestForm;
  onClose: () => void;
}) {
  const t = useText();
  const { commit, targets } = form;
  const key = `pull_request ${session}`;
  const [description = EMPTY, setDescription] = useRetainedState<Description>(key);
  const [target, setTarget] = useState(targets[0] ?? { path: "", base: "" });
  const drafting = useOperation(["draft_pull_request", session]);

  const draft = () =>
    void drafting.run(async () => {
      const drafted = await call("draft_pull_request", { session, base: target.base });
      // What the user has typed meanwhile stays.
      const now = retainedState<Description>(key) ?? EMPTY;
      const pick = (field: keyof Description) => (now[field] === description[field] ? drafted : now)[field];
      setDescription({ title: pick("title"), text: pick("text") });
    });
  const draftIfEmpty = useEffectEvent(() => !description.title && !description.text && draft());
  useEffect(() => void draftIfEmpty(), []);

  const create = async () => {
    await call("create_pull_request", { session, commit, target, description });
    setDescription(undefined);
  };
  return (
    <Confirm
      title={t("pull-create")}
      action={form.needsPush ? t("pull-push-and-create") : t("pull-create-now")}
      operation={["create_pull_request", session]}
      disabled={drafting.busy || !description.title.trim() || !target.base.trim()}
      onConfirm={create}
      onClose={onClose}
    >
      <Field label={t("pull-title")}>
        <input
          data-autofocus
          value={description.title}
          onChange={(event) => setDescription({ ...description, title: event.target.value })}
        />
      </Field>
      <Field label={t("pull-text")}>
        <textarea
          rows={8}
          value={description.text}
          onChange={(event) => setDescription({ ...description, text: event.target.value })}
        />
      </Field>
      <div className="row">
        <Button small icon={Sparkles} disabled={drafting.busy} onClick={draft}>
          {t("pull-draft-again")}
        </Button>
        <span className="muted small" role="status">
          {drafting.busy && t("pull-drafting")}
        </span>
      </div>
      <ProblemView problem={drafting.problem} />
      <div className="pull-target row">
        <Field label={t("pull-repository")}>
          <Select
            value={target.path}
            options={targets.map(({ path }) => ({ value: path, label: path }))}
            onChange={(path) => setTarget(targets.find((other) => other.path === path) ?? target)}
          />
        </Field>
        <Field label={t("pull-base")}>
          <input
            spellCheck={false}
            value={target.base}
            onChange={(event) => setTarget({ ...target, base: event.target.value })}
          />
        </Field>
      </div>
    </Confirm>
  );
}
