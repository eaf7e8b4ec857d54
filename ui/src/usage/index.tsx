import { lazy } from "react";
import "./usage.css";

export { ContinueCost } from "./ContinueCost";
export { SessionCost } from "./SessionCost";
export const UsagePage = lazy(() => import("./UsagePage").then(({ UsagePage }) => ({ default: UsagePage })));
