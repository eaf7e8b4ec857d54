export { focusComposer, type Page, showPage, showSession, tell, useApp, useLive, useSession } from "./app";
export { connect } from "./connect";
export { appendToDraft } from "./drafts";
