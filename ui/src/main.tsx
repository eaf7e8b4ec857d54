import "./kit/tokens.css";
import "./kit/base.css";
import "./kit/kit.css";
import { createRoot } from "react-dom/client";
import { App } from "./app/App";
import { blinkWhileTyping, Boundary, guardDoubleClicks } from "./kit";
import { connect } from "./state";

void connect();
guardDoubleClicks();
blinkWhileTyping();
const root = document.getElementById("root");
if (root) {
  createRoot(root).render(
    <Boundary>
      <App />
    </Boundary>,
  );
}
