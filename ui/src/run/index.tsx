import "./run.css";

export { RunButton } from "./RunButton";
export { RunDock } from "./RunDock";
export { SetupCard } from "./SetupCard";
export { Teardown } from "./Teardown";
