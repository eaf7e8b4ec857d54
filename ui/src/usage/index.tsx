import "./usage.css";

export { ContinueCost } from "./ContinueCost";
export { SessionCost } from "./SessionCost";
export { UsagePage } from "./UsagePage";
