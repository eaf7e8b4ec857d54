import type { PullRequest } from "../backend";
import { useText } from "../i18n";
import { factsOf, numberOf } from "./facts";
import "./pulls.css";

/** Shows the pull request in its session's row: its number, and an icon for each fact. */
export function PullRequestMark({ request }: { request: PullRequest }) {
  const t = useText();
  const facts = factsOf(request, t);
  const label = [t("pull-named", { number: numberOf(request) }), ...facts.map(({ text }) => text)].join(", ");
  return (
    <span className="pull-mark row muted small" role="img" aria-label={label} title={label}>
      {numberOf(request)}
      {facts.map(({ icon: Icon, tone, text }) => (
        <Icon key={text} className="toned" data-tone={tone} aria-hidden />
      ))}
    </span>
  );
}
