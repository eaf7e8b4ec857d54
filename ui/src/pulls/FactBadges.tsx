import type { PullRequest } from "../backend";
import { useText } from "../i18n";
import { Badge } from "../kit";
import { factsOf } from "./facts";

export function FactBadges({ request }: { request: PullRequest }) {
  const t = useText();
  return (
    <div className="pull-facts row wrap">
      {factsOf(request, t).map(({ text, ...look }) => (
        <Badge key={text} {...look}>
          {text}
        </Badge>
      ))}
    </div>
  );
}
