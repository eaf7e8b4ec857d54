import { CircleAlert, Info, type LucideIcon, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Problem } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, IconButton } from "./Button";

/** `waiting` is amber, and only for what waits for the user. */
export type Tone = "neutral" | "accent" | "ok" | "danger" | "waiting";

interface Toned {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

export function Badge({ tone = "neutral", icon: Icon, children }: Toned) {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}

interface CalloutProps extends Toned {
  role?: "alert" | "status";
  onDismiss?: () => void;
}

export function Callout({ tone = "neutral", icon: Icon = Info, role, onDismiss, children }: CalloutProps) {
  const t = useText();
  return (
    <div className="callout" data-tone={tone} role={role}>
      <Icon aria-hidden />
      <div className="stack grow">{children}</div>
      {onDismiss && <IconButton small icon={X} label={t("close")} onClick={onDismiss} />}
    </div>
  );
}

interface ProblemProps {
  problem: Problem | null | undefined;
  onRetry?: () => void;
  onDismiss?: () => void;
}

/** Shows an error message, or nothing if there is no problem. */
export function ProblemView({ problem, onRetry, onDismiss }: ProblemProps) {
  const t = useText();
  const format = useFormat();
  if (!problem) return null;
  return (
    <Callout tone="danger" icon={CircleAlert} role="alert" onDismiss={onDismiss}>
      <p className="problem-message" data-code={problem.code}>
        {format.text(problem.message)}
      </p>
      {onRetry && (
        <div>
          <Button small onClick={onRetry}>
            {t("retry")}
          </Button>
        </div>
      )}
    </Callout>
  );
}

/** Shows an empty state. Its children say what to do next. */
export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
}) {
  return (
    <div className="empty stack">
      {Icon && <Icon aria-hidden />}
      <strong>{title}</strong>
      {children}
    </div>
  );
}
