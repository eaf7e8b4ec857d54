import type { Answer, Notice } from "../backend";
import { CheckGateway } from "../doctor/lazy";
import { useFormat, useText } from "../i18n";
import { Button, CopyButton, Details, WithCode } from "../kit";
import { useSandboxOffer } from "../sandbox/useSandboxOffer";
import { CheckCost } from "./CheckCost";

interface Props {
  session: string;
  notice: Notice;
  answer: (answer: Answer) => void;
}

/** Shows the notice's one collapsed section, with what brings free checks back. */
export function Remedies({
  session,
  notice: { cause, gateway, builtIn, forbidden, contact },
  answer,
}: Props) {
  const t = useText();
  const format = useFormat();
  const sandbox = useSandboxOffer(session);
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
      {contact && !forbidden && <p className="notice-contact small">{t("notice-contact", { contact })}</p>}
      {sandbox.kind === "unavailable" && (
        <p className="small">
          <WithCode text={format.text(sandbox.reason)} />
        </p>
      )}
    </Details>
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
