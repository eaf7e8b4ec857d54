export * from "./app";
export { connect } from "./connect";
export * from "./drafts";
export * from "./findings";
export { folderName, lastName, projectOf } from "./folders";
export { useKept } from "./kept";
export * from "./layout";
export * from "./standing";
