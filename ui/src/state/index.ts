export * from "./app";
export { connect } from "./connect";
export * from "./drafts";
export * from "./layout";
export * from "./standing";
