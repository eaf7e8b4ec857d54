import { AppWindow, Check, Cloud, type LucideIcon, Router, X } from "lucide-react";
import type { ReactNode } from "react";
import type { CheckPlan, DoctorReport, Hop } from "../backend";
import { useText } from "../i18n";

type Leg = Hop | "from_api";
type State = "works" | "broken" | "unknown";

const ORDER: Leg[] = ["to_gateway", "to_api", "api", "from_api", "back"];
const ICONS = { works: Check, broken: X, unknown: null };

function stateOf(leg: Leg, report: DoctorReport | undefined): State {
  if (report?.finding === "eligible") return "works";
  if (!report?.brokenHop) return "unknown";
  if (leg === report.brokenHop) return "broken";
  if (report.brokenHop === "api") return "works";
  // What the API answered the gateway cannot be seen from here.
  return leg !== "from_api" && ORDER.indexOf(leg) < ORDER.indexOf(report.brokenHop) ? "works" : "unknown";
}

/** Draws Holdpoint, the gateway and the API, with the request above and the reply below. */
export function RouteDiagram({ plan, report }: { plan: CheckPlan; report: DoctorReport | undefined }) {
  const t = useText();
  const mark = (leg: Leg, plain: string) => {
    const state = stateOf(leg, report);
    const Icon = ICONS[state];
    return (
      <>
        <span className="screen-reader">{`${t("doctor-leg", { leg })}: ${t("doctor-state", { state })}`}</span>
        <span className="doctor-mark" aria-hidden>
          {Icon && <Icon />}
          {state === "broken" ? t("doctor-state", { state: "broken" }) : plain}
        </span>
      </>
    );
  };
  const arrow = (leg: Leg, direction: "request" | "reply") => (
    <div
      className={`doctor-arrow ${direction}`}
      style={{ gridArea: leg }}
      data-leg={leg}
      data-state={stateOf(leg, report)}
    >
      {mark(leg, t("doctor-direction", { direction }))}
    </div>
  );
  const products = report?.products.map(({ name, version }) => (version ? `${name} ${version}` : name));
  return (
    <figure className="doctor-path" aria-label={t("doctor-path")}>
      <Place area="holdpoint" icon={AppWindow} name="Holdpoint" />
      {arrow("to_gateway", "request")}
      <Place
        area="gateway"
        icon={Router}
        name={products?.join(", ") || (plan.named ? t("doctor-gateway") : t("doctor-no-gateway"))}
      >
        {plan.named && <span className="muted small">{plan.gateway}</span>}
      </Place>
      {arrow("to_api", "request")}
      <Place area="api" icon={Cloud} name="API" state={stateOf("api", report)}>
        {report?.brokenHop === "api" && mark("api", "")}
      </Place>
      {arrow("from_api", "reply")}
      {arrow("back", "reply")}
    </figure>
  );
}

interface PlaceProps {
  area: string;
  icon: LucideIcon;
  name: string;
  state?: State;
  children?: ReactNode;
}

function Place({ area, icon: Icon, name, state, children }: PlaceProps) {
  return (
    <div className="doctor-place" style={{ gridArea: area }} data-state={state}>
      <Icon aria-hidden />
      <strong>{name}</strong>
      {children}
    </div>
  );
}
