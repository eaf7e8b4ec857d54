import type { Answer, Notice } from "../backend";
import { ChooseBuiltIn } from "../classifier/lazy";
import { CheckGateway } from "../doctor/lazy";
import { useText } from "../i18n";
import { Button, CopyButton, Details, WithCode } from "../kit";
import { CheckCost } from "./CheckCost";

interface Props {
  session: string;
  notice: Notice;
  answer: (answer: Answer) => void;
}

/** Shows the notice's one collapsed section, with the other ways to go on. */
export function Remedies({ session, notice: { cause, gateway, builtIn, forbidden }, answer }: Props) {
  const t = useText();
  const mayBill = cause.kind === "fallback" && !forbidden;
  if (cause.kind === "restart_needed") {
    if (forbidden) return null;
    return (
      <Details summary={t("notice-stay-billed")}>
        <CheckCost session={session} builtIn={builtIn} />
        <div className="notice-way">
          <Button small onClick={() => answer({ kind: "continue" })}>
            {t("notice-continue")}
          </Button>
          <p>{t("notice-stays-running")}</p>
        </div>
      </Details>
    );
  }
  return (
    <Details summary={t("notice-get-free")}>
      <div className="notice-way">
        <CheckGateway session={session} />
        <p>{t("notice-doctor-hint")}</p>
      </div>
      {gateway ? (
        <AdminMessage gateway={gateway} />
      ) : (
        <p className="small">
          <WithCode text={t("notice-why")} />
        </p>
      )}
      {mayBill && !builtIn && <BuiltIn session={session} answer={answer} />}
      {mayBill && gateway && (
        <div className="notice-way">
          <Button small onClick={() => answer({ kind: "continue_and_stop_asking" })}>
            {t("notice-stop-asking")}
          </Button>
          <p>{t("notice-stop-asking-hint")}</p>
        </div>
      )}
    </Details>
  );
}

function BuiltIn({ session, answer }: Omit<Props, "notice">) {
  const t = useText();
  return (
    <div className="notice-way">
      <ChooseBuiltIn session={session} onChosen={() => answer({ kind: "continue" })}>
        <CheckCost session={session} builtIn />
      </ChooseBuiltIn>
      <p>{t("notice-built-in-hint")}</p>
    </div>
  );
}

function AdminMessage({ gateway }: { gateway: string }) {
  const t = useText();
  return (
    <section className="notice-message small" aria-label={t("notice-ask-admin")}>
      <div className="row">
        <strong className="grow">{t("notice-ask-admin")}</strong>
        <CopyButton small text={t("notice-message", { gateway })}>
          {t("copy")}
        </CopyButton>
      </div>
      <p>
        <WithCode text={t("notice-message", { gateway })} />
      </p>
    </section>
  );
}
