import "./usage.css";

export { SessionCost } from "./SessionCost";
export { UsagePage } from "./UsagePage";
