import "./kit/tokens.css";
import "./kit/base.css";
import "./kit/kit.css";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { startPage } from "./app/startPage";
import { ErrorBoundary } from "./kit";

void startPage();
const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <ErrorBoundary>
      <App />
    </ErrorBoundary>,
  );
}
