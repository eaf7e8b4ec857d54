import { CircleAlert, CircleCheck, CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import type { DoctorReport, Evidence, Text } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge, Callout, WithCode } from "../kit";

/** Shows the doctor's report. The children are placed right below its finding. */
export function Findings({ report, children }: { report: DoctorReport; children: ReactNode }) {
  const t = useText();
  const { finding, evidence, fixes, cost } = report;
  const { enabled, fellBack, noVerdicts } = report.sessions;
  const showsSessions = evidence.length === 0 || enabled + fellBack + noVerdicts > 0;
  const look =
    finding === "eligible"
      ? ({ tone: "ok", icon: CircleCheck } as const)
      : finding === "inconclusive"
        ? ({ tone: "neutral", icon: CircleHelp } as const)
        : ({ tone: "danger", icon: CircleAlert } as const);
  return (
    <>
      <Callout {...look} role="status">
        <p className="row wrap">
          <strong className="grow">
            <Words text={report.summary} />
          </strong>
          <code>{finding}</code>
        </p>
        <Paragraphs texts={report.notes} />
      </Callout>
      {children}
      {fixes.length > 0 && (
        <Section title={finding === "eligible" ? t("doctor-advice") : t("doctor-fix")}>
          <Paragraphs texts={fixes} />
        </Section>
      )}
      {evidence.length > 0 && (
        <Section title={t("doctor-evidence")}>
          {/* It takes the focus so that a long report can be scrolled by keyboard. */}
          <ol className="doctor-evidence stack" tabIndex={0}>
            {evidence.map((evidence, index) => (
              <Probe key={index} evidence={evidence} />
            ))}
          </ol>
        </Section>
      )}
      {(showsSessions || cost) && (
        <Section title={t("doctor-effects")}>
          {showsSessions && <p>{t("doctor-saw", { enabled, fellBack, noVerdicts })}</p>}
          <Paragraphs texts={cost ? [cost] : []} />
        </Section>
      )}
    </>
  );
}

function Probe({ evidence: { title, status, seen, quotes } }: { evidence: Evidence }) {
  return (
    <li>
      <p className="muted">
        <Words text={title} />
      </p>
      <p>
        {status && <Badge>HTTP {status}</Badge>} <Words text={seen} />
      </p>
      {quotes.length > 0 && <pre className="code-block">{quotes.join("\n")}</pre>}
    </li>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="doctor-section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

function Paragraphs({ texts }: { texts: Text[] }) {
  return texts.map((text) => (
    <p key={text.en}>
      <Words text={text} />
    </p>
  ));
}

/** The service's texts also go into the Markdown report, so they mark code with backticks. */
function Words({ text }: { text: Text }) {
  return <WithCode text={useFormat().text(text)} />;
}
