//! One task a session. It joins the agent, the gate and the store.
