import "./kit/tokens.css";
import "./kit/base.css";
import "./kit/kit.css";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { Boundary, guardDoubleClicks, watchTyping } from "./kit";
import { connect } from "./state";

void connect();
guardDoubleClicks();
watchTyping();
const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <Boundary>
      <App />
    </Boundary>,
  );
}
