import { CheckGateway, ChooseBuiltIn } from "../app/features";
import type { Answer, Notice } from "../backend";
import { Button, CopyButton, Details, WithCode } from "../kit";
import { CheckCost } from "./CheckCost";
import { useText } from "./noticeText";

interface Props {
  session: string;
  notice: Notice;
  answer: (answer: Answer) => void;
}

/** The notice's one fold. */
export function Remedies({ session, notice: { cause, gateway, builtIn }, answer }: Props) {
  const t = useText();
  if (cause.kind === "restart_needed") {
    return (
      <Details summary={t.stayBilled}>
        <CheckCost session={session} builtIn={builtIn} />
        <div className="notice-way">
          <Button small onClick={() => answer({ kind: "continue" })}>
            {t.continue}
          </Button>
          <p>{t.staysRunning}</p>
        </div>
      </Details>
    );
  }
  return (
    <Details summary={t.getFree}>
      <div className="notice-way">
        <CheckGateway session={session} />
        <p>{t.doctorHint}</p>
      </div>
      {gateway ? (
        <AdminMessage gateway={gateway} />
      ) : (
        <p className="small">
          <WithCode text={t.why} />
        </p>
      )}
      {cause.kind === "fallback" && !builtIn && <BuiltIn session={session} answer={answer} />}
      {cause.kind === "fallback" && gateway && (
        <div className="notice-way">
          <Button small onClick={() => answer({ kind: "continue_and_stop_asking" })}>
            {t.stopAsking}
          </Button>
          <p>{t.stopAskingHint}</p>
        </div>
      )}
    </Details>
  );
}

export function BuiltIn({ session, answer }: Omit<Props, "notice">) {
  const t = useText();
  return (
    <div className="notice-way">
      <ChooseBuiltIn session={session} onChosen={() => answer({ kind: "continue" })}>
        <CheckCost session={session} builtIn />
      </ChooseBuiltIn>
      <p>{t.builtInHint}</p>
    </div>
  );
}

function AdminMessage({ gateway }: { gateway: string }) {
  const t = useText();
  return (
    <section className="notice-message small" aria-label={t.askAdmin}>
      <div className="row">
        <strong className="grow">{t.askAdmin}</strong>
        <CopyButton small text={t.message(gateway)}>
          {t.copy}
        </CopyButton>
      </div>
      <p>
        <WithCode text={t.message(gateway)} />
      </p>
    </section>
  );
}
