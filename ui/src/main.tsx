import "./kit/tokens.css";
import "./kit/base.css";
import { createRoot } from "react-dom/client";
import { Toasts } from "./kit";
import { connect } from "./state";

void connect();
const root = document.getElementById("root");
if (root) createRoot(root).render(<Toasts />);
