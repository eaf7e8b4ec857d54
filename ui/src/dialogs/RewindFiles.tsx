// The files that a rewind would change, with the user's choice for each.

import type { RewindFile, RewindPlan } from "../backend";
import { useText } from "../i18n";
import { Visible } from "../kit";
import { within } from "../tools/toolCall";

/** Each list shows this many files. The others follow the checkbox of their group. */
const LISTED = 300;

/** Whether a file goes back, by its position in the plan. */
export type Choices = ReadonlyMap<number, boolean>;

/** A file that the user changed too stays, unless they say otherwise. */
export const goesBack = (choices: Choices, file: RewindFile, position: number) =>
  choices.get(position) ?? !file.isConflict;

interface Props {
  plan: RewindPlan;
  folder: string;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

export function RewindFiles(props: Props) {
  const t = useText();
  const { plan, folder } = props;
  if (plan.isByClaude) {
    return (
      <>
        <p>{t("session-rewind-warning")}</p>
        <ul className="rewind-list mono" tabIndex={0}>
          {plan.files.slice(0, LISTED).map(({ path }) => (
            <li key={path}>
              <Visible text={within(folder, path)} />
            </li>
          ))}
          <More count={plan.files.length} />
        </ul>
        <p className="muted small">
          {t("rewind-by-claude")} {t("session-rewind-stays")}
        </p>
      </>
    );
  }
  return (
    <>
      <Group {...props} conflicts={false} />
      <Group {...props} conflicts />
      <Unrestorable plan={plan} folder={folder} />
      <p className="muted small">
        {t("rewind-scope")} {t("session-rewind-stays")}
      </p>
    </>
  );
}

function Group({ plan, folder, choices, onChange, conflicts }: Props & { conflicts: boolean }) {
  const t = useText();
  const rows = plan.files
    .map((file, position) => ({ file, position, checked: goesBack(choices, file, position) }))
    .filter(({ file }) => file.isConflict === conflicts);
  if (rows.length === 0) return null;
  const choose = (chosen: typeof rows, checked: boolean) =>
    onChange(new Map([...choices, ...chosen.map(({ position }) => [position, checked] as const)]));
  const title = conflicts ? t("rewind-conflicts") : t("rewind-files");
  return (
    <div role="group" aria-label={title}>
      <p>{title}</p>
      <ul className="rewind-list">
        {rows.length > 1 && (
          <li>
            <label>
              <input
                type="checkbox"
                checked={rows.every((row) => row.checked)}
                onChange={(event) => choose(rows, event.target.checked)}
              />
              {t("rewind-all", { count: rows.length })}
            </label>
          </li>
        )}
        {rows.slice(0, LISTED).map((row) => (
          <li key={row.position}>
            <label>
              <input
                type="checkbox"
                checked={row.checked}
                onChange={(event) => choose([row], event.target.checked)}
              />
              <span className="mono">
                <Visible text={within(folder, row.file.path)} />
              </span>{" "}
              <small className="muted small">
                {t("rewind-effect", { effect: row.checked ? row.file.effect : "kept" })}
              </small>
            </label>
          </li>
        ))}
        <More count={rows.length} />
      </ul>
    </div>
  );
}

/** Says what the rewind cannot take back. */
export function Unrestorable({ plan, folder }: Pick<Props, "plan" | "folder">) {
  const t = useText();
  return (
    <>
      {plan.unrestorable.length > 0 && (
        <div role="group" aria-label={t("rewind-unrestorable")}>
          <p>{t("rewind-unrestorable")}</p>
          <ul className="rewind-list" tabIndex={0}>
            {plan.unrestorable.slice(0, LISTED).map(({ path, reason }, position) => (
              <li key={position}>
                <span className="mono">
                  <Visible text={within(folder, path)} />
                </span>{" "}
                <small className="muted small">{t("rewind-reason", { reason })}</small>
              </li>
            ))}
            <More count={plan.unrestorable.length} />
          </ul>
        </div>
      )}
      {plan.hasGaps && <p>{t("rewind-gaps")}</p>}
      {plan.hasHeadMoved && <p>{t("rewind-head-moved")}</p>}
    </>
  );
}

function More({ count }: { count: number }) {
  const t = useText();
  return count > LISTED && <li className="muted small">{t("rewind-more", { count: count - LISTED })}</li>;
}
