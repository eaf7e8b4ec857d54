import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Answer, Notice, Session } from "../backend";
import { ChooseBuiltIn } from "../classifier/lazy";
import { useText } from "../i18n";
import { Button, IconButton } from "../kit";
import { useSandboxOffer } from "../sandbox/useSandboxOffer";
import { CheckCost } from "./CheckCost";
import type { NoticeContent } from "./noticeContent";

interface Props {
  session: Session;
  notice: Notice;
  first: NoticeContent["first"];
  answer: (answer: Answer) => void;
}

/** Lists the ways to go on, each with its price and with how often it will ask. */
export function NoticeWays({ session, notice, first, answer }: Props) {
  const t = useText();
  const isBilled = first?.answer.kind === "continue";
  // A subagent's report is delivered only in auto mode.
  const offersSandbox = useSandboxOffer(session.id).kind === "available" && notice.cause.kind !== "review";
  const hasBilledVariants =
    isBilled && notice.cause.kind === "fallback" && (!notice.builtIn || notice.gateway);
  return (
    <ul className="notice-ways plain-list" id="notice-ways">
      {first && (
        <Way
          terms={isBilled ? <BilledTerms session={session} notice={notice} /> : t("notice-free-unasked")}
          moreLabel={t("notice-more-billed")}
          more={hasBilledVariants && <BilledVariants session={session} notice={notice} answer={answer} />}
        >
          <Button
            data-autofocus
            className="with-key"
            data-key="Enter"
            aria-label={first.label}
            variant="primary"
            onClick={() => answer(first.answer)}
          >
            {first.label}
          </Button>
        </Way>
      )}
      {offersSandbox && (
        <Way
          terms={t("sandbox-terms")}
          moreLabel={t("sandbox-more")}
          more={
            <>
              <p className="muted small">{t("sandbox-about")}</p>
              {notice.gateway && (
                <div className="notice-way">
                  <Button small onClick={() => answer({ kind: "sandbox", always: true })}>
                    {t("sandbox-always")}
                  </Button>
                  <p>{t("sandbox-always-hint")}</p>
                </div>
              )}
            </>
          }
        >
          <Button onClick={() => answer({ kind: "sandbox", always: false })}>{t("sandbox-work")}</Button>
        </Way>
      )}
      <Way terms={t("notice-approve-each-terms")}>
        <Button
          data-autofocus={!first || undefined}
          variant={first ? "default" : "primary"}
          onClick={() => answer({ kind: "approve_each" })}
        >
          {t("notice-approve-each")}
        </Button>
      </Way>
    </ul>
  );
}

interface WayProps {
  terms: ReactNode;
  more?: ReactNode;
  moreLabel?: string;
  children: ReactNode;
}

function Way({ terms, more, moreLabel = "", children }: WayProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      {children}
      <div className="notice-way-terms">{terms}</div>
      {more && (
        <IconButton
          small
          icon={isOpen ? ChevronUp : ChevronDown}
          label={moreLabel}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      )}
      {isOpen && <div className="notice-way-more stack">{more}</div>}
    </li>
  );
}

/** Says what Continue costs, and what it applies to. */
function BilledTerms({ session, notice }: Pick<Props, "session" | "notice">) {
  const t = useText();
  const route = notice.gateway ? "gateway" : "session";
  const covered = notice.limitIsReached ? (`${route}_at_limit` as const) : route;
  const reach = notice.cause.kind === "review" ? "review" : covered;
  const scope = session.rehearsal ? "rehearsal" : reach;
  return (
    <>
      <CheckCost session={session.id} builtIn={notice.builtIn} />
      {notice.cause.kind !== "daily_limit" && <p className="muted small">{t("notice-scope", { scope })}</p>}
    </>
  );
}

function BilledVariants({ session, notice, answer }: Omit<Props, "first">) {
  const t = useText();
  return (
    <>
      {!notice.builtIn && (
        <div className="notice-way">
          <ChooseBuiltIn session={session.id} onChosen={() => answer({ kind: "continue" })}>
            <CheckCost session={session.id} builtIn />
          </ChooseBuiltIn>
          <p>{t("notice-built-in-hint")}</p>
        </div>
      )}
      {notice.gateway && (
        <div className="notice-way">
          <Button small onClick={() => answer({ kind: "continue_and_stop_asking" })}>
            {t("notice-stop-asking")}
          </Button>
          <p>{t("notice-stop-asking-hint")}</p>
        </div>
      )}
    </>
  );
}
